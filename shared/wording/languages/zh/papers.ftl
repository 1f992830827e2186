### Chinese, simplified. Model-translated.

## The language

language_name = 中文
language_name_in_english = Chinese, simplified
translated_by = model
model_translated = 机器翻译：本文件由计算机翻译，可能有误。您可以要求提供口译员。
long_date = { $year }年{ $month }月{ $day }日
months = 1 2 3 4 5 6 7 8 9 10 11 12
labelled = { $label }：{ $text }
yes = 是
no = 否
dont_know = 不知道
case_number = 个案编号

## The release form

form_title = 向{ $agency }查询的授权书
form_template = 范本：本表使用前应由办事处的法律顾问审阅。
whose_record = 记录所属人
other_surnames = 其他姓氏
birth_date = 出生日期
address = 地址
other_adult = 记录可能在此人名下
applicant = 申请人
screening_date = 初步评估日期
who_is_asked = 被查询方
who_asks = 查询方
questions_heading = 可以查询的问题
permission = 我允许{ $agency }就以下问题向 { $office } 回答“是”或“否”，不得回答其他问题。我的记录仍留在该机构。
terms_heading = 我应了解的事项
purpose = 目的
corrections = 如果我在上面提供的数字有误，可以按正确的数字再次查询同样的问题。
expiry = 本授权于{ $date }到期。
how_to_withdraw = 我可以随时通知{ $agency }或 { $office } 撤回授权。此后这些回答不再有效，但已被看到的内容无法收回。
may_refuse = 我可以不签字。即使拒绝签字，我仍可申请任何项目。
already_signed = 这是更正后的请求。{ $date }制作并已签字的表格已涵盖本请求，无需重新签字。
signature = 签名
other_signature = 另一位成年人（如记录属于此人）
holder_signature = 记录所属人签名
applicant_signature = 申请人签名
interpreter_signature = 口译员（如有）：姓名及签名
date = 日期
qr_code = 本请求的二维码
for_staff = 供机构工作人员使用：扫描二维码，或在 { $origin } 输入此代码

## The notice of a withdrawal

withdrawal_title = 撤回向{ $agency }查询的授权
withdrawal_text = 我已于{ $date }在 { $office } 撤回授权，该办事处不再使用这些回答。我请求{ $agency }也撤回其提供的回答，包括此前为本个案提供的所有回答。
withdrawal_qr_code = 本撤回通知的二维码
withdrawal_for_staff = 供机构工作人员使用：这不是查询请求。请扫描二维码，或在 { $origin } 输入此代码，然后点击“Record the withdrawal”。即使从未收到请求，也请照此办理。

## The interview

interview_intro = 在等待各机构答复期间，根据您自己的回答，今天就能得出暂定结果。您可以跳过任何问题。
already_receives = 您家中是否有人已在领取以下任何一项？
interview_done = 今天要问的就是这些。
change = 更改
your_answers = 您的回答

## The handout

handout_title = 您的初步评估
as_of = 截至{ $date }
only_a_screening = 这只是初步评估，不是决定。只有各项目才能作出决定，任何人仍可申请其中任何项目。
provisional = （暂定结果）
provisional_means = 暂定结果依据的是您自己的回答，未经任何机构确认。
estimates_vary = 金额均为估算。
may_qualify = 您可能符合条件
receives_heading = 您目前已有的福利
not_sure = 目前还无法确定
unlikely = 您目前似乎不符合条件
record_differs = 某机构的记录与您告诉我们的不一致。请带上您自己的证明文件申请，项目方会核实。
follows_received = 此项与您已在领取的福利相关，请前去询问。
what_to_bring = 请携带
link_qr_code = { $program }链接的二维码
what_we_asked = 我们向谁查询了什么
only_yes_or_no = 各机构只回答“是”或“否”，记录仍由其保管。
check_answers = 请核对这些回答。如有错误，请告知我们和该机构。
you_said_otherwise = 这与您告诉我们的不同。
no_answer = 目前没有有效的回答。
asked_nothing = 目前尚未查询。
permission_ended = 您的授权已终止。
withdraw_heading = 如果您改变主意
withdraw_any_time = 您可以随时撤回授权。请告知该机构，或告知我们：

## The order that the household's plan gives

plan_order = 可申请的项目按您最看重的方面排序。
plan_why = 排在此处的原因
plan_high_value = 金额高（{ $score }分，满分5分）
plan_low_value = 金额低（{ $score }分，满分5分）
plan_short_wait = 等待时间短（{ $score }分，满分5分）
plan_long_wait = 等待时间长（{ $score }分，满分5分）
plan_easy = 申请简便（{ $score }分，满分5分）
plan_hard = 申请费事（{ $score }分，满分5分）
plan_middle = 您看重的方面没有使它靠前或靠后
plan_unknown = 我们没有您看重的方面的数据
