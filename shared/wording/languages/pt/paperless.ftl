### Model-translated.

## Signing

sign_title = Leia e assine
sign_intro = Leia cada formulário e marque os órgãos que podemos consultar. Depois, você assina uma só vez para todos.
sign_allow = Podem consultar { $agency }
sign_choose_one = Marque pelo menos um órgão.
sign_heading = Assine
sign_effect = Assinar aqui é o mesmo que assinar em papel cada formulário que marquei.
sign_draw = Desenhar minha assinatura
sign_type = Digitar meu nome
sign_draw_here = Desenhe sua assinatura neste quadro
sign_full_name = Nome completo
sign_clear = Apagar
sign_missing = Falta esta assinatura.
sign_too_long = Esta assinatura é longa demais. Apague e assine de novo.
sign_send = Assinar e enviar
cancel = Cancelar
signed_copy = Sua cópia. Assinado na tela em { $date }.

## The household's own page

household_scan = Escaneie este quadrado para ver quem respondeu ou para retirar sua permissão. Qualquer pessoa que o tenha pode fazer o mesmo, então guarde-o bem.
household_qr_code = Sua própria página em código QR
household_title = Suas permissões
household_intro = Aqui você pode ver quais órgãos foram consultados e retirar sua permissão. Esta página não mostra nenhum nome e nenhuma resposta.
household_checking = Verificando
household_waiting = Ainda não respondeu
household_replied = Já respondeu
household_unknown = Não é possível verificar agora
household_withdrawn = Retirada
household_withdraw = Retirar
household_withdraw_all = Retirar todas
household_confirm = Retirar sua permissão?
household_effect = As respostas destes órgãos deixam de valer. Para permiti-las de novo, você teria de assinar um novo formulário.
household_done = Sua permissão foi retirada. As respostas não valem mais.
household_failed = Ainda não foi retirada, porque o site do órgão não confirmou. Tente de novo ou ligue:
household_call = Esta página não pode retirar esta permissão. Para retirá-la, ligue:
household_later_forms = Se você assinou outros formulários depois de receber este link, eles podem não aparecer aqui. Pergunte-nos:
household_bad_link = Este link não está completo. Escaneie de novo o quadrado do seu papel ou ligue para nós:
language = Idioma
