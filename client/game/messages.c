#include "client/game/messages.h"

static void set_sentence(Error *message, const char *text) {
    error_format(message, "%s", text);
    /* Not if it starts with a file's name. */
    if (text[strcspn(text, " ./")] == ' ')
        message->text[0] = (char)SDL_toupper((unsigned char)text[0]);
}

void messages_alert(Messages *messages, const char *text) {
    set_sentence(&messages->alert, text);
}

void messages_toast(Messages *messages, const char *text) {
    set_sentence(&messages->toast, text);
    messages->toast_life_s = 7;
    messages->toast_since_s = 0;
}

void messages_flash(Messages *messages, const char *text) {
    messages_toast(messages, text);
    messages->toast_life_s = 1 + 0.04f * (float)strlen(text);
}

static void paint_toast(Messages *messages, Ui *ui) {
    Painter *painter = ui->painter;
    if (messages->toast_since_s == 0)
        messages->toast_since_s = ui->now_s;
    float left_s = messages->toast_life_s - (float)(ui->now_s - messages->toast_since_s);
    if (left_s <= 0)
        return;
    const TextStyle style = {FACE_BODY, 17, .align = ALIGN_CENTRE};
    float width = minf(painter_text_width(painter, style, messages->toast.text) + 4, 480);
    float height = painter_paragraph_height(painter, width, style, messages->toast.text);
    Rect area = painter_area(painter);
    Rect box = {(area.width - width) / 2, area.height - 88 - height, width, height};
    painter_push_opacity(painter, smoothstepf(0, 0.3f, left_s));
    paint_rect(painter, rect_inset(box, -PADDING, -6), COLOUR_PANEL);
    paint_paragraph(painter, box, style, messages->toast.text);
    painter_pop(painter);
}

static void paint_alert(Messages *messages, Ui *ui) {
    enum { WIDTH = 560 };
    ui->disabled = false;
    float height = painter_paragraph_height(ui->painter, WIDTH, STYLE_BODY, messages->alert.text);
    Rect box = ui_dialogue(ui, "Sorry", WIDTH, height + 20 + ROW_HEIGHT);
    paint_paragraph(ui->painter, rect_cut_top(&box, height, 20), STYLE_BODY, messages->alert.text);
    if (ui_button(ui, rect_cut_right(&box, 140, 0), "OK##alert") || ui_take(ui, UI_BACK))
        messages->alert.text[0] = '\0';
}

void messages_paint(Messages *messages, Ui *ui) {
    if (messages_are_blocking(messages))
        paint_alert(messages, ui);
    else if (messages->toast.text[0])
        paint_toast(messages, ui);
}
