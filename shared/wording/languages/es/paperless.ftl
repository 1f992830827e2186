### Model-translated.

## Signing

sign_title = Lea y firme
sign_intro = Lea cada formulario y marque las agencias que podemos consultar. Luego firma una sola vez para todas.
sign_allow = Pueden consultar a { $agency }
sign_choose_one = Marque al menos una agencia.
sign_heading = Firme
sign_effect = Firmar aquí es lo mismo que firmar en papel cada formulario que marqué.
sign_draw = Dibujar mi firma
sign_type = Escribir mi nombre
sign_draw_here = Dibuje su firma en este recuadro
sign_full_name = Nombre completo
sign_clear = Borrar
sign_missing = Falta esta firma.
sign_too_long = Esta firma es demasiado larga. Bórrela y firme de nuevo.
sign_send = Firmar y enviar
cancel = Cancelar
signed_copy = Su copia. Firmado en pantalla el { $date }.

## The household's own page

household_scan = Escanee este cuadro para ver quién ha respondido o para retirar su permiso. Cualquiera que lo tenga puede hacer lo mismo, así que guárdelo bien.
household_qr_code = Su propia página como código QR
household_title = Sus permisos
household_intro = Aquí puede ver a qué agencias se consultó y retirar su permiso. Esta página no muestra ningún nombre ni ninguna respuesta.
household_checking = Comprobando
household_waiting = Aún no ha respondido
household_replied = Ya respondió
household_unknown = No se puede comprobar ahora
household_withdrawn = Retirado
household_withdraw = Retirar
household_withdraw_all = Retirar todos
household_confirm = ¿Retirar su permiso?
household_effect = Las respuestas de estas agencias dejan de contar. Para permitirlas otra vez, tendría que firmar un formulario nuevo.
household_done = Su permiso está retirado. Las respuestas ya no cuentan.
household_failed = Aún no está retirado, porque el sitio de la agencia no lo confirmó. Inténtelo de nuevo o llame:
household_call = Esta página no puede retirar este permiso. Para retirarlo, llame:
household_later_forms = Si firmó otros formularios después de recibir este enlace, puede que no aparezcan aquí. Pregúntenos:
household_bad_link = Este enlace no está completo. Escanee otra vez el cuadro de su papel o llámenos:
language = Idioma
