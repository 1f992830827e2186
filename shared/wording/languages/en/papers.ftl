### The fixed wording that a household reads. Every language has each of these messages.

## The language

# The language's name for itself.
language_name = English
language_name_in_english = English
# "model" prints model_translated on each paper, and "person" does not. Do not translate this.
translated_by = person
model_translated = Model-translated: a computer translated this paper, and it may have mistakes. You may ask for an interpreter.
long_date = { $month } { $day }, { $year }
# Twelve words, with a space between them.
months = January February March April May June July August September October November December
labelled = { $label }: { $text }
yes = Yes
no = No
dont_know = Don't know
case_number = Case number

## The release form

form_title = Permission to ask { $agency }
form_template = Template: the office's counsel should review this form before it is used.
whose_record = Whose record
other_surnames = Other surnames
birth_date = Birth date
address = Address
other_adult = The record may be in the name of
applicant = Who applies
screening_date = Screening date
who_is_asked = Who is asked
who_asks = Who asks
questions_heading = What may be asked
permission = I allow { $agency } to answer yes or no to these questions, and no others, for { $office }. My record stays with the agency.
terms_heading = What I should know
purpose = Purpose
corrections = If a number that I gave above turns out to be wrong, the same questions may be asked again for the correct number.
expiry = This permission ends on { $date }.
how_to_withdraw = I can withdraw it at any time by telling { $agency } or { $office }. The answers then stop counting, though nobody can unsee them.
may_refuse = I do not have to sign. If I refuse, I can still apply for any program.
already_signed = Corrected request. The signed form that was made on { $date } covers it, so it needs no new signature.
signature = Signature
other_signature = Other adult, if it is their record
holder_signature = Signature of the person whose record it is
applicant_signature = Signature of the person who applies
interpreter_signature = Interpreter, if any: name and signature
date = Date
qr_code = The request as a QR code
for_staff = For agency staff: scan the square, or type this code at { $origin }

## The notice of a withdrawal

withdrawal_title = Withdrawal of permission to ask { $agency }
withdrawal_text = On { $date } I withdrew my permission at { $office }, which no longer uses the answers. I ask { $agency } to withdraw its release too, with any earlier one for this case.
withdrawal_qr_code = The withdrawal as a QR code
withdrawal_for_staff = For agency staff: this is not a request. Scan the square, or type this code at { $origin }, and press “Record the withdrawal”. Do so even if you never received the request.

## The interview

interview_intro = Your own answers give a provisional result today, while we wait for the agencies. You may skip any question.
already_receives = Does anyone in your household already receive any of these?
interview_done = That is all we need to ask today.
change = Change
your_answers = Your answers

## The handout

handout_title = Your screening
as_of = As of { $date }
only_a_screening = This is a screening, not a decision. Only each program can decide, and anyone can still apply for any of them.
provisional = (provisional result)
provisional_means = A provisional result rests on your own answers, which no agency has confirmed.
estimates_vary = Amounts are estimates.
may_qualify = You may qualify
receives_heading = What you have now
not_sure = We cannot tell yet
unlikely = You do not seem to qualify now
record_differs = An agency's record differs from what you told us. Apply with your own documents, and the program will check.
follows_received = This goes with something that you already receive, so ask about it.
what_to_bring = Bring
link_qr_code = The link for { $program } as a QR code
what_we_asked = What we asked, and of whom
only_yes_or_no = Each agency answers only yes or no, and keeps its records.
check_answers = Check these answers. If one is wrong, tell us and the agency.
you_said_otherwise = You told us otherwise.
no_answer = No answer counts now.
asked_nothing = Nothing so far.
permission_ended = Your permission has ended.
withdraw_heading = If you change your mind
withdraw_any_time = You can withdraw your permission at any time. Tell the agency, or tell us:

## The order that the household's plan gives

plan_order = Programs to apply for are in the order of what matters most to you.
plan_why = Why it is here
# Each of the rest follows plan_why and a colon.
plan_high_value = high value ({ $score } of 5)
plan_low_value = low value ({ $score } of 5)
plan_short_wait = short wait ({ $score } of 5)
plan_long_wait = long wait ({ $score } of 5)
plan_easy = easy to apply for ({ $score } of 5)
plan_hard = hard to apply for ({ $score } of 5)
plan_middle = nothing that matters to you moves it up or down
plan_unknown = we have no figures on what matters to you
