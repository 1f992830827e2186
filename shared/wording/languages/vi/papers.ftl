### Vietnamese. Model-translated.

## The language

language_name = Tiếng Việt
language_name_in_english = Vietnamese
translated_by = model
model_translated = Bản dịch máy: giấy này do máy tính dịch và có thể có sai sót. Quý vị có thể yêu cầu thông dịch viên.
long_date = ngày { $day } tháng { $month } năm { $year }
months = 1 2 3 4 5 6 7 8 9 10 11 12
labelled = { $label }: { $text }
yes = Có
no = Không
dont_know = Không biết
case_number = Số hồ sơ

## The release form

form_title = Giấy cho phép hỏi { $agency }
form_template = Bản mẫu: luật sư của văn phòng cần xem lại đơn này trước khi sử dụng.
whose_record = Hồ sơ của ai
other_surnames = Họ khác
birth_date = Ngày sinh
address = Địa chỉ
other_adult = Hồ sơ có thể đứng tên
applicant = Người nộp đơn
screening_date = Ngày sàng lọc
who_is_asked = Nơi được hỏi
who_asks = Nơi hỏi
questions_heading = Những điều có thể được hỏi
permission = Tôi cho phép { $agency } trả lời có hoặc không cho { $office } về những câu hỏi này, và không câu hỏi nào khác. Hồ sơ của tôi vẫn ở lại cơ quan đó.
terms_heading = Những điều tôi cần biết
purpose = Mục đích
corrections = Nếu một con số tôi khai ở trên bị sai, những câu hỏi này có thể được hỏi lại với con số đúng.
expiry = Sự cho phép này hết hạn vào { $date }.
how_to_withdraw = Tôi có thể rút lại bất cứ lúc nào bằng cách báo cho { $agency } hoặc { $office }. Khi đó các câu trả lời không còn được tính, nhưng những gì đã được xem thì không thể thu hồi.
may_refuse = Tôi không bắt buộc phải ký. Nếu từ chối, tôi vẫn có thể nộp đơn xin bất kỳ chương trình nào.
already_signed = Yêu cầu đã sửa. Đơn đã ký, lập vào { $date }, đã bao gồm yêu cầu này nên không cần ký lại.
signature = Chữ ký
other_signature = Người lớn kia, nếu là hồ sơ của họ
holder_signature = Chữ ký của người đứng tên hồ sơ
applicant_signature = Chữ ký của người nộp đơn
interpreter_signature = Thông dịch viên, nếu có: tên và chữ ký
date = Ngày
qr_code = Yêu cầu dưới dạng mã QR
for_staff = Dành cho nhân viên cơ quan: quét ô vuông hoặc nhập mã này tại { $origin }

## The notice of a withdrawal

withdrawal_title = Rút lại sự cho phép hỏi { $agency }
withdrawal_text = Vào { $date }, tôi đã rút lại sự cho phép tại { $office }, và nơi này không còn dùng các câu trả lời nữa. Tôi yêu cầu { $agency } cũng thu hồi các câu trả lời đã cung cấp, kể cả những lần trước cho hồ sơ này.
withdrawal_qr_code = Việc rút lại dưới dạng mã QR
withdrawal_for_staff = Dành cho nhân viên cơ quan: đây không phải là yêu cầu cung cấp thông tin. Quét ô vuông hoặc nhập mã này tại { $origin }, rồi bấm “Record the withdrawal”. Hãy làm vậy ngay cả khi chưa từng nhận được yêu cầu.

## The interview

interview_intro = Câu trả lời của chính quý vị sẽ cho kết quả tạm thời hôm nay, trong khi chúng tôi chờ các cơ quan. Quý vị có thể bỏ qua bất kỳ câu hỏi nào.
already_receives = Trong hộ của quý vị có ai đang nhận khoản nào sau đây không?
interview_done = Hôm nay chúng tôi chỉ cần hỏi bấy nhiêu.
change = Sửa
your_answers = Câu trả lời của quý vị

## The handout

handout_title = Kết quả sàng lọc của quý vị
as_of = Tính đến { $date }
only_a_screening = Đây là sàng lọc, không phải quyết định. Chỉ từng chương trình mới có thể quyết định, và ai cũng vẫn có thể nộp đơn xin bất kỳ chương trình nào.
provisional = (kết quả tạm thời)
provisional_means = Kết quả tạm thời dựa trên câu trả lời của chính quý vị, chưa được cơ quan nào xác nhận.
estimates_vary = Các số tiền chỉ là ước tính.
may_qualify = Quý vị có thể đủ điều kiện
receives_heading = Những gì quý vị đang nhận
not_sure = Chúng tôi chưa thể xác định
unlikely = Hiện tại quý vị có vẻ chưa đủ điều kiện
record_differs = Hồ sơ của một cơ quan khác với điều quý vị cho chúng tôi biết. Hãy nộp đơn kèm giấy tờ của quý vị, và chương trình sẽ kiểm tra.
follows_received = Khoản này đi kèm với một khoản quý vị đang nhận, vì vậy hãy hỏi thêm.
what_to_bring = Mang theo
link_qr_code = Đường dẫn của { $program } dưới dạng mã QR
what_we_asked = Chúng tôi đã hỏi gì và hỏi ai
only_yes_or_no = Mỗi cơ quan chỉ trả lời có hoặc không, và vẫn giữ hồ sơ của mình.
check_answers = Hãy kiểm tra các câu trả lời này. Nếu có câu nào sai, hãy báo cho chúng tôi và cơ quan đó.
you_said_otherwise = Quý vị đã cho chúng tôi biết khác.
no_answer = Hiện không có câu trả lời nào được tính.
asked_nothing = Đến nay chưa hỏi gì.
permission_ended = Sự cho phép của quý vị đã chấm dứt.
withdraw_heading = Nếu quý vị đổi ý
withdraw_any_time = Quý vị có thể rút lại sự cho phép bất cứ lúc nào. Hãy báo cho cơ quan đó, hoặc báo cho chúng tôi:

## The order that the household's plan gives

plan_order = Các chương trình có thể nộp đơn được xếp theo điều quý vị coi trọng nhất.
plan_why = Lý do xếp ở đây
plan_high_value = giá trị cao ({ $score } trên 5)
plan_low_value = giá trị thấp ({ $score } trên 5)
plan_short_wait = thời gian chờ ngắn ({ $score } trên 5)
plan_long_wait = thời gian chờ dài ({ $score } trên 5)
plan_easy = dễ nộp đơn ({ $score } trên 5)
plan_hard = khó nộp đơn ({ $score } trên 5)
plan_middle = không điều nào quý vị coi trọng làm thay đổi thứ hạng
plan_unknown = chúng tôi không có số liệu về điều quý vị coi trọng
