### Haitian Creole. Model-translated.

## The language

language_name = Kreyòl ayisyen
language_name_in_english = Haitian Creole
translated_by = model
model_translated = Tradiksyon otomatik: se yon òdinatè ki tradui papye sa a, e li ka gen erè. Ou ka mande yon entèprèt.
long_date = { $day } { $month } { $year }
months = janvye fevriye mas avril me jen jiyè out septanm oktòb novanm desanm
labelled = { $label }: { $text }
yes = Wi
no = Non
dont_know = Mwen pa konnen
case_number = Nimewo dosye

## The release form

form_title = Pèmisyon pou poze { $agency } kesyon
form_template = Modèl: avoka biwo a dwe revize fòm sa a anvan yo sèvi avè l.
whose_record = Dosye ki moun
other_surnames = Lòt siyati (non fanmi)
birth_date = Dat nesans
address = Adrès
other_adult = Dosye a ka sou non
applicant = Moun k ap aplike a
screening_date = Dat evalyasyon an
who_is_asked = Kiyès y ap mande
who_asks = Kiyès k ap mande
questions_heading = Sa yo ka mande
permission = Mwen bay { $agency } pèmisyon pou l reponn { $office } wi oswa non pou kesyon sa yo, e pa pou okenn lòt. Dosye mwen ap rete nan ajans lan.
terms_heading = Sa mwen dwe konnen
purpose = Objektif
corrections = Si yon chif mwen bay anwo a pa kòrèk, yo ka poze menm kesyon yo ankò ak bon chif la.
expiry = Pèmisyon sa a ap fini nan dat { $date }.
how_to_withdraw = Mwen ka anile l nenpòt lè si mwen di { $agency } oswa { $office }. Lè sa a repons yo p ap konte ankò, men moun ki te deja wè yo ap toujou konnen yo.
may_refuse = Mwen pa oblije siyen. Si mwen refize, mwen ka toujou aplike pou nenpòt pwogram.
already_signed = Demann korije. Fòm ki te fèt nan dat { $date } e ki siyen an kouvri l, kidonk li pa bezwen yon lòt siyati.
signature = Siyati
other_signature = Lòt granmoun nan, si se dosye pa l
holder_signature = Siyati moun ki mèt dosye a
applicant_signature = Siyati moun k ap aplike a
interpreter_signature = Entèprèt, si genyen: non ak siyati
date = Dat
qr_code = Demann nan sou fòm kòd QR
for_staff = Pou anplwaye ajans lan: eskane kare a, oswa tape kòd sa a sou { $origin }

## The notice of a withdrawal

withdrawal_title = Anilasyon pèmisyon pou poze { $agency } kesyon
withdrawal_text = Nan dat { $date }, mwen te anile pèmisyon mwen nan { $office }, ki pa sèvi ak repons yo ankò. Mwen mande { $agency } pou l anile otorizasyon pa l la tou, ansanm ak tout sa li te bay anvan pou dosye sa a.
withdrawal_qr_code = Anilasyon an sou fòm kòd QR
withdrawal_for_staff = Pou anplwaye ajans lan: sa a se pa yon demann. Eskane kare a, oswa tape kòd sa a sou { $origin }, epi peze “Record the withdrawal”. Fè sa menm si ou pa t janm resevwa demann nan.

## The interview

interview_intro = Repons pa ou yo bay yon rezilta pwovizwa jodi a, pandan n ap tann ajans yo. Ou ka sote nenpòt kesyon.
already_receives = Èske gen yon moun lakay ou ki deja ap resevwa youn nan èd sa yo?
interview_done = Se tout sa nou bezwen mande jodi a.
change = Chanje
your_answers = Repons ou yo

## The handout

handout_title = Evalyasyon ou
as_of = Nan dat { $date }
only_a_screening = Sa a se yon premye evalyasyon, se pa yon desizyon. Se chak pwogram sèlman ki ka deside, e tout moun ka toujou aplike pou nenpòt ladan yo.
provisional = (rezilta pwovizwa)
provisional_means = Yon rezilta pwovizwa baze sou repons pa ou yo, ki okenn ajans pa konfime.
estimates_vary = Montan yo se estimasyon.
may_qualify = Ou ka kalifye
receives_heading = Sa ou genyen kounye a
not_sure = Nou poko ka konnen
unlikely = Sanble ou pa kalifye kounye a
record_differs = Dosye yon ajans pa menm ak sa ou te di nou. Aplike ak pwòp dokiman ou, epi pwogram nan ap verifye.
follows_received = Sa a mache ak yon èd ou deja ap resevwa, kidonk mande enfòmasyon sou li.
what_to_bring = Pote
link_qr_code = Lyen pou { $program } sou fòm kòd QR
what_we_asked = Sa nou te mande, ak kiyès nou te mande
only_yes_or_no = Chak ajans reponn wi oswa non sèlman, epi li kenbe dosye l yo.
check_answers = Verifye repons sa yo. Si gen youn ki pa kòrèk, di nou sa epi di ajans lan tou.
you_said_otherwise = Ou te di nou yon lòt bagay.
no_answer = Pa gen repons ki konte kounye a.
asked_nothing = Anyen pou kounye a.
permission_ended = Pèmisyon ou an fini.
withdraw_heading = Si ou chanje lide
withdraw_any_time = Ou ka anile pèmisyon ou nenpòt lè. Di ajans lan, oswa di nou:

## The order that the household's plan gives

plan_order = Pwogram ou ka aplike pou yo ranje dapre sa ki pi enpòtan pou ou.
plan_why = Poukisa li nan plas sa a
plan_high_value = gwo valè ({ $score } sou 5)
plan_low_value = ti valè ({ $score } sou 5)
plan_short_wait = ou pa tann lontan ({ $score } sou 5)
plan_long_wait = ou tann lontan ({ $score } sou 5)
plan_easy = fasil pou aplike ({ $score } sou 5)
plan_hard = difisil pou aplike ({ $score } sou 5)
plan_middle = anyen ki enpòtan pou ou pa fè l monte ni desann
plan_unknown = nou pa gen chif sou sa ki enpòtan pou ou
