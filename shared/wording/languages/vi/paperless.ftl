### Model-translated.

## Signing

sign_title = Đọc và ký
sign_intro = Hãy đọc từng mẫu đơn và đánh dấu những cơ quan mà chúng tôi được phép hỏi. Sau đó quý vị ký một lần cho tất cả.
sign_allow = Được phép hỏi { $agency }
sign_choose_one = Hãy đánh dấu ít nhất một cơ quan.
sign_heading = Ký tên
sign_effect = Ký ở đây cũng giống như ký trên giấy từng mẫu đơn mà tôi đã đánh dấu.
sign_draw = Vẽ chữ ký của tôi
sign_type = Gõ tên của tôi
sign_draw_here = Vẽ chữ ký của quý vị trong ô này
sign_full_name = Họ và tên
sign_clear = Xóa
sign_missing = Còn thiếu chữ ký này.
sign_too_long = Chữ ký này quá dài. Hãy xóa và ký lại.
sign_send = Ký và gửi
cancel = Hủy
signed_copy = Bản sao của quý vị. Đã ký trên màn hình vào { $date }.

## The household's own page

household_scan = Quét ô vuông này để xem cơ quan nào đã trả lời, hoặc để rút lại sự cho phép. Ai có ô này cũng làm được như vậy, nên hãy giữ cẩn thận.
household_qr_code = Trang riêng của quý vị dưới dạng mã QR
household_title = Những sự cho phép của quý vị
household_intro = Tại đây quý vị có thể xem những cơ quan nào đã được hỏi và rút lại sự cho phép. Trang này không hiển thị tên hay câu trả lời nào.
household_checking = Đang kiểm tra
household_waiting = Chưa trả lời
household_replied = Đã trả lời
household_unknown = Hiện không thể kiểm tra
household_withdrawn = Đã rút lại
household_withdraw = Rút lại
household_withdraw_all = Rút lại tất cả
household_confirm = Rút lại sự cho phép của quý vị?
household_effect = Các câu trả lời của những cơ quan này sẽ không còn được tính. Để cho phép lại, quý vị sẽ phải ký mẫu đơn mới.
household_done = Sự cho phép của quý vị đã được rút lại. Các câu trả lời không còn được tính.
household_failed = Chưa rút lại được, vì trang web của cơ quan chưa xác nhận. Hãy thử lại, hoặc gọi:
household_call = Trang này không thể rút lại sự cho phép này. Để rút lại, hãy gọi:
household_later_forms = Nếu quý vị đã ký các mẫu đơn khác sau khi nhận liên kết này, chúng có thể không được liệt kê ở đây. Hãy hỏi chúng tôi:
household_bad_link = Liên kết này không đầy đủ. Hãy quét lại ô vuông trên giấy của quý vị, hoặc gọi cho chúng tôi:
language = Ngôn ngữ
