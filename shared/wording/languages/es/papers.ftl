### Spanish. Model-translated.

## The language

language_name = Español
language_name_in_english = Spanish
translated_by = model
model_translated = Traducción automática: una computadora tradujo este documento y puede tener errores. Puede pedir un intérprete.
long_date = { $day } de { $month } de { $year }
months = enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
labelled = { $label }: { $text }
yes = Sí
no = No
dont_know = No sé
case_number = Número de caso

## The release form

form_title = Permiso para consultar a { $agency }
form_template = Plantilla: el asesor legal de la oficina debe revisar este formulario antes de usarlo.
whose_record = De quién es el registro
other_surnames = Otros apellidos
birth_date = Fecha de nacimiento
address = Dirección
other_adult = El registro puede estar a nombre de
applicant = Quién solicita
screening_date = Fecha de la evaluación
who_is_asked = A quién se consulta
who_asks = Quién consulta
questions_heading = Qué se puede preguntar
permission = Autorizo a { $agency } a responder sí o no a estas preguntas, y a ninguna otra, para { $office }. Mi registro se queda en la agencia.
terms_heading = Lo que debo saber
purpose = Propósito
corrections = Si un número que di arriba resulta incorrecto, se pueden repetir las mismas preguntas con el número correcto.
expiry = Este permiso vence el { $date }.
how_to_withdraw = Puedo retirarlo en cualquier momento avisando a { $agency } o a { $office }. Entonces las respuestas dejan de contar, aunque lo ya visto no se puede borrar.
may_refuse = No tengo que firmar. Si me niego, igual puedo solicitar cualquier programa.
already_signed = Petición corregida. El formulario firmado que se preparó el { $date } la cubre, así que no necesita otra firma.
signature = Firma
other_signature = Otro adulto, si es su registro
holder_signature = Firma de la persona titular del registro
applicant_signature = Firma de quien solicita
interpreter_signature = Intérprete, si lo hubo: nombre y firma
date = Fecha
qr_code = La petición como código QR
for_staff = Para el personal de la agencia: escanee el cuadro o escriba este código en { $origin }

## The notice of a withdrawal

withdrawal_title = Retiro del permiso para consultar a { $agency }
withdrawal_text = El { $date } retiré mi permiso en { $office }, que ya no usa las respuestas. Pido a { $agency } que también retire su autorización, y cualquier otra anterior de este caso.
withdrawal_qr_code = El retiro como código QR
withdrawal_for_staff = Para el personal de la agencia: esto no es una petición. Escanee el cuadro o escriba este código en { $origin } y pulse “Record the withdrawal”. Hágalo aunque nunca haya recibido la petición.

## The interview

interview_intro = Sus propias respuestas dan un resultado provisional hoy, mientras esperamos a las agencias. Puede saltarse cualquier pregunta.
already_receives = ¿Alguien en su hogar ya recibe alguno de estos beneficios?
interview_done = Eso es todo lo que necesitamos preguntar hoy.
change = Cambiar
your_answers = Sus respuestas

## The handout

handout_title = Su evaluación
as_of = Con fecha del { $date }
only_a_screening = Esto es una evaluación, no una decisión. Solo cada programa puede decidir, y cualquier persona puede solicitar cualquiera de ellos.
provisional = (resultado provisional)
provisional_means = Un resultado provisional se basa en sus propias respuestas, que ninguna agencia ha confirmado.
estimates_vary = Los montos son aproximados.
may_qualify = Usted podría calificar
receives_heading = Lo que ya tiene
not_sure = Todavía no lo sabemos
unlikely = Por ahora no parece calificar
record_differs = El registro de una agencia no coincide con lo que usted nos dijo. Haga la solicitud con sus propios documentos y el programa lo revisará.
follows_received = Esto va junto con algo que usted ya recibe, así que pregunte por ello.
what_to_bring = Lleve
link_qr_code = El enlace de { $program } como código QR
what_we_asked = Qué preguntamos y a quién
only_yes_or_no = Cada agencia responde solo sí o no, y conserva sus registros.
check_answers = Revise estas respuestas. Si alguna es incorrecta, avísenos a nosotros y a la agencia.
you_said_otherwise = Usted nos dijo otra cosa.
no_answer = Ninguna respuesta cuenta ahora.
asked_nothing = Nada hasta ahora.
permission_ended = Su permiso ya terminó.
withdraw_heading = Si cambia de opinión
withdraw_any_time = Puede retirar su permiso en cualquier momento. Avise a la agencia o avísenos:

## The order that the household's plan gives

plan_order = Los programas que puede solicitar van en el orden de lo que más le importa.
plan_why = Por qué va aquí
plan_high_value = valor alto ({ $score } de 5)
plan_low_value = valor bajo ({ $score } de 5)
plan_short_wait = espera corta ({ $score } de 5)
plan_long_wait = espera larga ({ $score } de 5)
plan_easy = fácil de solicitar ({ $score } de 5)
plan_hard = difícil de solicitar ({ $score } de 5)
plan_middle = nada de lo que le importa lo sube ni lo baja
plan_unknown = no tenemos cifras sobre lo que le importa
