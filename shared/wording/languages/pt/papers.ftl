### Portuguese, as in Brazil. Model-translated.

## The language

language_name = Português
language_name_in_english = Portuguese
translated_by = model
model_translated = Tradução automática: um computador traduziu este documento, que pode conter erros. Você pode pedir um intérprete.
long_date = { $day } de { $month } de { $year }
months = janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
labelled = { $label }: { $text }
yes = Sim
no = Não
dont_know = Não sei
case_number = Número do caso

## The release form

form_title = Permissão para consultar { $agency }
form_template = Modelo: o advogado do escritório deve revisar este formulário antes do uso.
whose_record = De quem é o registro
other_surnames = Outros sobrenomes
birth_date = Data de nascimento
address = Endereço
other_adult = O registro pode estar em nome de
applicant = Quem solicita
screening_date = Data da triagem
who_is_asked = Quem é consultado
who_asks = Quem consulta
questions_heading = O que pode ser perguntado
permission = Autorizo { $agency } a responder sim ou não a estas perguntas, e a nenhuma outra, para { $office }. Meu registro fica com o órgão.
terms_heading = O que devo saber
purpose = Finalidade
corrections = Se um número que informei acima estiver errado, as mesmas perguntas podem ser repetidas com o número correto.
expiry = Esta permissão termina em { $date }.
how_to_withdraw = Posso retirá-la a qualquer momento, avisando { $agency } ou { $office }. As respostas então deixam de valer, mas o que já foi visto não pode ser desfeito.
may_refuse = Não tenho obrigação de assinar. Se eu recusar, ainda posso solicitar qualquer programa.
already_signed = Pedido corrigido. O formulário assinado, preparado em { $date }, já o abrange, por isso não é preciso assinar de novo.
signature = Assinatura
other_signature = Outro adulto, se o registro for dele
holder_signature = Assinatura da pessoa titular do registro
applicant_signature = Assinatura de quem solicita
interpreter_signature = Intérprete, se houver: nome e assinatura
date = Data
qr_code = O pedido em código QR
for_staff = Para a equipe do órgão: escaneie o quadrado ou digite este código em { $origin }

## The notice of a withdrawal

withdrawal_title = Retirada da permissão para consultar { $agency }
withdrawal_text = Em { $date } retirei minha permissão em { $office }, que não usa mais as respostas. Peço que { $agency } também retire sua autorização, e qualquer outra anterior deste caso.
withdrawal_qr_code = A retirada em código QR
withdrawal_for_staff = Para a equipe do órgão: isto não é um pedido. Escaneie o quadrado ou digite este código em { $origin } e pressione “Record the withdrawal”. Faça isso mesmo que nunca tenha recebido o pedido.

## The interview

interview_intro = Suas próprias respostas dão um resultado provisório hoje, enquanto esperamos pelos órgãos. Você pode pular qualquer pergunta.
already_receives = Alguém da sua casa já recebe algum destes benefícios?
interview_done = Isso é tudo o que precisamos perguntar hoje.
change = Alterar
your_answers = Suas respostas

## The handout

handout_title = Sua triagem
as_of = Em { $date }
only_a_screening = Isto é uma triagem, não uma decisão. Só cada programa pode decidir, e qualquer pessoa ainda pode solicitar qualquer um deles.
provisional = (resultado provisório)
provisional_means = Um resultado provisório se baseia nas suas próprias respostas, que nenhum órgão confirmou.
estimates_vary = Os valores são estimativas.
may_qualify = Você pode ter direito
receives_heading = O que você já tem
not_sure = Ainda não sabemos
unlikely = Por enquanto, você não parece ter direito
record_differs = O registro de um órgão difere do que você nos disse. Solicite com seus próprios documentos, e o programa vai verificar.
follows_received = Isto acompanha algo que você já recebe, então pergunte a respeito.
what_to_bring = Leve
link_qr_code = O link de { $program } em código QR
what_we_asked = O que perguntamos, e a quem
only_yes_or_no = Cada órgão responde apenas sim ou não, e fica com seus registros.
check_answers = Confira estas respostas. Se alguma estiver errada, avise a nós e ao órgão.
you_said_otherwise = Você nos disse outra coisa.
no_answer = Nenhuma resposta vale agora.
asked_nothing = Nada até agora.
permission_ended = Sua permissão terminou.
withdraw_heading = Se você mudar de ideia
withdraw_any_time = Você pode retirar sua permissão a qualquer momento. Avise o órgão ou avise-nos:

## The order that the household's plan gives

plan_order = Os programas a solicitar estão na ordem do que mais importa para você.
plan_why = Por que está aqui
plan_high_value = valor alto ({ $score } de 5)
plan_low_value = valor baixo ({ $score } de 5)
plan_short_wait = espera curta ({ $score } de 5)
plan_long_wait = espera longa ({ $score } de 5)
plan_easy = fácil de solicitar ({ $score } de 5)
plan_hard = difícil de solicitar ({ $score } de 5)
plan_middle = nada do que importa para você o faz subir ou descer
plan_unknown = não temos números sobre o que importa para você
