//! The window gives up no hidden word, and the export dialog says what is withheld.

use crate::desk::{CONTROL, ESCAPE, User};
use crate::support::{RunBuilder, pdf_from_streams, row};

#[tokio::test]
async fn hidden_words_are_not_found_and_the_export_dialog_names_their_source() {
    let page = "BT /F1 12 Tf 72 700 Td (Costs follow the event.) Tj 0 -40 Td (The informant is Nightjar.) Tj ET \
                70 656 200 14 re f";
    let run = RunBuilder::default().authority("order", "order.pdf", pdf_from_streams(&[page]));
    let run = run.unit("A claim.", [row("order", "Costs follow the event.", "p. 1")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.until("text('.sheet .unseen') === 'Costs follow the event.'").await;
    window.press("f").await;
    window.fill("#find", "nightjar").await;
    window.shows(".find output", "Not found").await;
    window.press(ESCAPE).await;

    window.press_with(CONTROL, 'e').await;
    window.until("[...all('dialog .explained')].some((it) => /^Hidden words.*order/.test(it.textContent))").await;
    window.shows("dialog", "A paraphrase").await;
    window.until("one('dialog [type=submit]:enabled')").await;
    window.quit().await;
}
