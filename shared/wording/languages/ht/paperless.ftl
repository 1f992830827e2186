### Model-translated.

## Signing

sign_title = Li epi siyen
sign_intro = Li chak fòm, epi make ajans nou ka poze kesyon yo. Apre sa, w ap siyen yon sèl fwa pou yo tout.
sign_allow = Nou mèt poze { $agency } kesyon
sign_choose_one = Make omwen yon ajans.
sign_heading = Siyen
sign_effect = Siyen isit la se menm bagay ak siyen sou papye chak fòm mwen make.
sign_draw = Trase siyati mwen
sign_type = Tape non mwen
sign_draw_here = Trase siyati ou nan kare sa a
sign_full_name = Non konplè
sign_clear = Efase
sign_missing = Siyati sa a manke.
sign_too_long = Siyati sa a twò long. Efase l epi siyen ankò.
sign_send = Siyen epi voye
cancel = Kite sa
signed_copy = Kopi pa ou. Siyen sou ekran nan dat { $date }.

## The household's own page

household_scan = Eskane kare sa a pou wè ki moun ki reponn, oswa pou anile pèmisyon ou. Nenpòt moun ki genyen l ka fè menm bagay la, kidonk sere l byen.
household_qr_code = Paj pa ou sou fòm kòd QR
household_title = Pèmisyon ou yo
household_intro = Isit la ou ka wè ki ajans nou te poze kesyon, epi ou ka anile pèmisyon ou. Paj sa a pa montre okenn non ni okenn repons.
household_checking = N ap verifye
household_waiting = Poko reponn
household_replied = Reponn deja
household_unknown = Nou pa ka verifye kounye a
household_withdrawn = Anile deja
household_withdraw = Anile
household_withdraw_all = Anile yo tout
household_confirm = Ou vle anile pèmisyon ou?
household_effect = Repons ajans sa yo p ap konte ankò. Pou bay pèmisyon an ankò, w ap gen pou siyen yon nouvo fòm.
household_done = Pèmisyon ou an anile. Repons yo pa konte ankò.
household_failed = Li poko anile, paske sit ajans lan pa konfime sa. Eseye ankò, oswa rele:
household_call = Paj sa a pa ka anile pèmisyon sa a. Pou anile l, rele:
household_later_forms = Si ou te siyen lòt fòm apre ou te resevwa lyen sa a, yo ka pa parèt isit la. Mande nou:
household_bad_link = Lyen sa a pa konplè. Eskane kare ki sou papye ou a ankò, oswa rele nou:
language = Lang
