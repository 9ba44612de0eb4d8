#include "client/ui/field.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

static const char pad_letters[] =
    "abcdefghijklmnopqrstuvwxyz 0123456789.:-ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

static int count_chars(const char *text, int bytes) {
    int count = 0;
    for (int i = 0; i < bytes; i++)
        count += !is_continuation(text[i]);
    return count;
}

/* The start of the next character in a direction, or `at` if there is none. */
static int neighbour(const UiEditor *editor, int at, int step) {
    if (step < 0 ? at == 0 : !editor->text[at])
        return at;
    do
        at += step;
    while (at > 0 && is_continuation(editor->text[at]));
    return at;
}

static void erase(UiEditor *editor, int from, int to) {
    if (editor->fresh) {
        from = 0;
        to = (int)strlen(editor->text);
    }
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->cursor = from;
    editor->fresh = false;
}

static void insert(UiEditor *editor, const char *typed, int max_chars) {
    erase(editor, editor->cursor, editor->cursor);
    int length = (int)strlen(editor->text);
    char clean[sizeof editor->text];
    text_clean(clean, sizeof clean - (size_t)length, typed,
               (size_t)maxi(max_chars - count_chars(editor->text, length), 0));
    size_t added = strlen(clean);
    char *at = editor->text + editor->cursor;
    memmove(at + added, at, strlen(at) + 1);
    memcpy(at, clean, added); /* NOLINT(bugprone-not-null-terminated-result): mid-text */
    editor->cursor += (int)added;
}

static void edit_by_pad(UiEditor *editor, UiCommand command, int max_chars) {
    editor->fresh = false;
    int last = neighbour(editor, editor->cursor, -1), count = (int)strlen(pad_letters);
    if (command == UI_LEFT || command == UI_ERASE) {
        erase(editor, last, editor->cursor);
    } else if (command == UI_RIGHT || (editor->cursor == 0 && command <= UI_DOWN)) {
        insert(editor, "a", max_chars);
    } else if (command <= UI_DOWN) {
        const char *now = strchr(pad_letters, editor->text[last]);
        int index = now ? (int)(now - pad_letters) + (command == UI_UP ? 1 : count - 1) : 0;
        erase(editor, last, editor->cursor);
        insert(editor, (char[]){pad_letters[index % count], '\0'}, max_chars);
    }
}

static void edit_by_shortcut(UiEditor *editor, SDL_Keycode key, UiField field) {
    if (key == SDLK_a) {
        editor->fresh = true;
    } else if (key == SDLK_c && !field.secret) {
        SDL_SetClipboardText(editor->text);
    } else if (key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        insert(editor, pasted, field.max_chars);
        SDL_free(pasted);
    }
}

static void edit_by_key(UiEditor *editor, SDL_Keycode key) {
    int before = neighbour(editor, editor->cursor, -1),
        after = neighbour(editor, editor->cursor, 1);
    if (key == SDLK_BACKSPACE)
        erase(editor, before, editor->cursor);
    else if (key == SDLK_DELETE)
        erase(editor, editor->cursor, after);
    else if (key == SDLK_LEFT || key == SDLK_RIGHT)
        editor->cursor = key == SDLK_LEFT ? before : after;
    else if (key == SDLK_HOME || key == SDLK_END)
        editor->cursor = key == SDLK_HOME ? 0 : (int)strlen(editor->text);
    else
        return;
    editor->fresh = false;
}

static void continue_edit(Ui *ui, Rect rect, UiField field, UiEdit *edit) {
    UiEditor *editor = &ui->editor;
    UiPress press = ui->press;
    char before[sizeof editor->text];
    memcpy(before, editor->text, sizeof before);
    if (ui->typed[0])
        insert(editor, ui->typed, field.max_chars);
    ui->typed[0] = '\0';

    bool moves_on = press.key == SDLK_TAB || press.key == SDLK_UP || press.key == SDLK_DOWN;
    bool clicked_away =
        ui->mouse.held && !rect_contains(rect, ui->mouse.position) && ui->mouse.clicks;
    edit->entered = press.command == UI_ACCEPT;
    edit->committed = edit->entered || moves_on || clicked_away;
    if (edit->committed || press.command == UI_BACK)
        editor->id = 0;
    else if (press.command && !press.key)
        edit_by_pad(editor, press.command, field.max_chars);
    else if (press.modifiers & KMOD_CTRL)
        edit_by_shortcut(editor, press.key, field);
    else
        edit_by_key(editor, press.key);
    if (!moves_on)
        ui->press = (UiPress){0};
    edit->changed = strcmp(before, editor->text) != 0;
    if (press.command != UI_BACK)
        edit->text = editor->text;
}

/* The first `bytes` of the text as it is shown. */
static const char *shown_text(Buffer *shown, const char *text, int bytes, bool secret) {
    shown->size = 0;
    for (int i = count_chars(text, bytes); secret && i > 0; i--)
        buffer_printf(shown, "•");
    if (!secret)
        buffer_append(shown, text, (size_t)bytes);
    return buffer_text(shown);
}

static void paint_editing(Ui *ui, Rect box, TextStyle style, bool secret) {
    const UiEditor *editor = &ui->editor;
    Buffer shown = {0};
    paint_rect(ui->painter, rect_inset(box, -6, 3), COLOUR_INK);
    float caret = painter_text_width(ui->painter, style,
                                     shown_text(&shown, editor->text, editor->cursor, secret));
    float x = box.x - maxf(caret + 3 - box.width, 0), y = rect_centre(box).y - style.size * 0.6f;
    painter_push_clip(ui->painter, box);
    if (editor->fresh)
        paint_rect(ui->painter, (Rect){x, y, caret, style.size * 1.2f}, COLOUR_RULE);
    style.plain = true;
    style.colour = COLOUR_TEXT;
    paint_text(ui->painter, (Rect){x, box.y, box.width, box.height}, style,
               shown_text(&shown, editor->text, (int)strlen(editor->text), secret));
    if (fmod(ui->now_s, 1) < 0.65)
        paint_rect(ui->painter, (Rect){x + caret, y, 2, style.size * 1.2f}, COLOUR_ACCENT);
    painter_pop(ui->painter);
    buffer_free(&shown);
}

static void paint_field(Ui *ui, const UiRow *row, UiField field, const UiEdit *edit) {
    TextStyle style = {FACE_BOLD, minf(roundf(row->rest.height * 0.62f), TEXT_BODY), row->ink};
    if (edit->editing) {
        paint_editing(ui, row->rest, style, field.secret);
        if (!edit->text[0] && field.placeholder)
            paint_text(ui->painter, rect_inset(row->rest, GAP, 0),
                       (TextStyle){FACE_BODY, style.size, COLOUR_MUTED}, field.placeholder);
    } else if (edit->text[0]) {
        Buffer shown = {0};
        paint_text(ui->painter, row->rest, style,
                   shown_text(&shown, edit->text, (int)strlen(edit->text), field.secret));
        buffer_free(&shown);
    } else if (field.placeholder) {
        paint_text(ui->painter, row->rest,
                   (TextStyle){FACE_BODY, style.size, colour_fade(row->ink, 0.55f)},
                   field.placeholder);
    }
}

UiEdit ui_field(Ui *ui, Rect rect, const char *label, const char *text, UiField field) {
    UiEditor *editor = &ui->editor;
    UiId id = ui_id(ui, label);
    if (!field.max_chars)
        field.max_chars = LIMIT_CHAT_CHARS;
    if (field.edit_now)
        ui_focus_next(ui);
    UiRow row = ui_row(ui, rect, label);
    UiEdit edit = {text, .focused = row.response.focused};
    bool wanted = field.edit_now || row.response.activated || (edit.focused && ui->typed[0]);
    if (wanted && editor->id != id) {
        *editor = (UiEditor){id, .fresh = true};
        text_clean(editor->text, sizeof editor->text, text, sizeof editor->text);
        editor->cursor = (int)strlen(editor->text);
        if (field.edit_now) /* the key that asked for it is no part of the text */
            ui->typed[0] = '\0';
    }
    if (editor->id == id) {
        editor->seen = true;
        continue_edit(ui, rect, field, &edit);
    }
    edit.editing = editor->id == id;
    paint_field(ui, &row, field, &edit);
    return edit;
}

UiEdit ui_field_into(Ui *ui, Rect rect, const char *label, char *text, size_t size, UiField field) {
    UiEdit edit = ui_field(ui, rect, label, text, field);
    if (edit.committed)
        text_clean(text, size, edit.text, size);
    return edit;
}
