### Model-translated.

## Signing

sign_title = 阅读并签名
sign_intro = 请阅读每份表格，并勾选允许我们查询的机构。之后只需签名一次，即对所有勾选的机构有效。
sign_allow = 可以向{ $agency }查询
sign_choose_one = 请至少勾选一个机构。
sign_heading = 签名
sign_effect = 在此签名，等同于在我勾选的每份纸质表格上签名。
sign_draw = 手写签名
sign_type = 输入我的姓名
sign_draw_here = 请在此框内手写签名
sign_full_name = 全名
sign_clear = 清除
sign_missing = 缺少此签名。
sign_too_long = 此签名过长。请清除后重新签名。
sign_send = 签名并发送
cancel = 取消
signed_copy = 您的副本。于{ $date }在屏幕上签名。

## The household's own page

household_scan = 扫描此二维码，可查看哪些机构已回复，或撤回授权。任何持有此码的人都能这样做，请妥善保管。
household_qr_code = 您的专属页面的二维码
household_title = 您的授权
household_intro = 您可以在此查看我们向哪些机构查询过，并撤回授权。本页面不显示任何姓名或回答。
household_checking = 正在查询
household_waiting = 尚未回复
household_replied = 已回复
household_unknown = 目前无法查询
household_withdrawn = 已撤回
household_withdraw = 撤回
household_withdraw_all = 全部撤回
household_confirm = 要撤回您的授权吗？
household_effect = 这些机构的回答将不再有效。如需再次授权，您需要签署新的表格。
household_done = 您的授权已撤回。这些回答不再有效。
household_failed = 尚未撤回，因为该机构的网站没有确认。请重试，或致电：
household_call = 本页面无法撤回此授权。如需撤回，请致电：
household_later_forms = 如果您在收到此链接后又签署了其他表格，它们可能不会在此列出。请联系我们：
household_bad_link = 此链接不完整。请重新扫描文件上的二维码，或致电我们：
language = 语言
