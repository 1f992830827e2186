### What a household reads on a screen. A language that lacks one of these has it in English.

## Signing

sign_title = Read and sign
sign_intro = Read each form, and tick the agencies that we may ask. You then sign once for all of them.
sign_allow = You may ask { $agency }
sign_choose_one = Tick at least one agency.
sign_heading = Sign
sign_effect = Signing here is the same as signing on paper each form that I ticked.
sign_draw = Draw my signature
sign_type = Type my name
sign_draw_here = Draw your signature in this box
sign_full_name = Full name
sign_clear = Clear
sign_missing = This signature is missing.
sign_too_long = This signature is too long. Clear it and sign again.
sign_send = Sign and send
cancel = Cancel
signed_copy = Your copy. Signed on screen on { $date }.

## The household's own page

household_scan = Scan this square to see who has replied, or to withdraw. Anyone who has it can do the same, so keep it safe.
household_qr_code = Your own page as a QR code
household_title = Your permissions
household_intro = You can see here which agencies were asked, and withdraw your permission. This page shows no name and no answer.
household_checking = Checking
household_waiting = Has not replied yet
household_replied = Has replied
household_unknown = Cannot be checked now
household_withdrawn = Withdrawn
household_withdraw = Withdraw
household_withdraw_all = Withdraw all
household_confirm = Withdraw your permission?
household_effect = The answers from these agencies stop counting. To allow them again, you would sign a new form.
household_done = Your permission is withdrawn. The answers no longer count.
household_failed = This is not withdrawn yet, because the agency's site did not confirm it. Try again, or call:
household_call = This page cannot withdraw this permission. To withdraw it, call:
household_later_forms = If you signed other forms after you got this link, they may not be listed here. Ask us:
household_bad_link = This link is not complete. Scan the square on your paper again, or call us:
language = Language
