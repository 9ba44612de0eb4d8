#include "client/ui/widgets.h"

#include <stdio.h>
#include <string.h>

#define LABEL_SHARE 0.46f /* of a row's width */

typedef struct {
    char text[NAME_BYTES * 2];
} Caption;

static Caption caption_of(const char *label) {
    Caption caption;
    const char *hidden = strstr(label, "##");
    snprintf(caption.text, sizeof caption.text, "%.*s", hidden ? (int)(hidden - label) : -1, label);
    return caption;
}

static TextStyle style_for(Rect rect, Face face, Colour ink, Align align) {
    return (TextStyle){face, minf(roundf(rect.height * 0.62f), TEXT_BODY), ink, align};
}

void ui_panel(Ui *ui, Rect rect) {
    paint_rect(ui->painter, rect, COLOUR_PANEL);
    ui_cover(ui, rect);
}

Rect ui_dialogue(Ui *ui, const char *title, float width, float height) {
    enum { MARGIN = 28, HEAD = 54 };
    Rect area = painter_area(ui->painter);
    paint_rect(ui->painter, area, colour_fade(COLOUR_INK, 0.6f));
    ui_cover(ui, area);
    Rect panel = rect_centred(area, width + 2 * MARGIN, height + HEAD + 2 * MARGIN);
    paint_rect(ui->painter, panel, COLOUR_DIALOGUE);
    paint_rect(ui->painter, (Rect){panel.x, panel.y, panel.width, 4}, COLOUR_ACCENT);
    Rect room = rect_inset(panel, MARGIN, MARGIN);
    paint_text(ui->painter, rect_cut_top(&room, HEAD - 16, 16), (TextStyle){FACE_TITLE, 32}, title);
    return room;
}

bool ui_switch_button(Ui *ui, Rect rect, const char *label, bool on) {
    UiResponse response = ui_interact(ui, ui_id(ui, label), rect);
    Rect shape = rect_inset(rect, rect.height * SLANT / 2, 0);
    paint_slant(ui->painter, shape, response.focused ? COLOUR_ACCENT : COLOUR_BUTTON);
    Colour ink = response.focused ? COLOUR_INK : on ? COLOUR_ACCENT : COLOUR_TEXT;
    if (on)
        paint_slant(ui->painter, (Rect){rect.x, rect.y + rect.height - 3, shape.width, 3},
                    response.focused ? COLOUR_TEXT : COLOUR_ACCENT);
    paint_text(ui->painter, rect_inset(shape, 6, 0), style_for(rect, FACE_TITLE, ink, ALIGN_CENTRE),
               caption_of(label).text);
    return response.activated;
}

bool ui_button(Ui *ui, Rect rect, const char *label) {
    return ui_switch_button(ui, rect, label, false);
}

UiResponse ui_menu_item(Ui *ui, Rect rect, const char *label) {
    UiResponse response = ui_interact(ui, ui_id(ui, label), rect);
    TextStyle style = {FACE_TITLE, rect.height * 0.64f};
    if (response.focused) {
        paint_slant(ui->painter, rect, COLOUR_ACCENT);
        for (int i = 0; i < 3; i++)
            paint_chevron(ui->painter,
                          (Vec2){rect.x + rect.width - 24 - 13 * (float)i, rect_centre(rect).y},
                          (Vec2){1, 0}, 17, colour_fade(COLOUR_INK, 1 - 0.35f * (float)i));
        style.colour = COLOUR_INK;
    }
    paint_text(ui->painter, (Rect){rect.x + 20, rect.y, rect.width - 84, rect.height}, style,
               caption_of(label).text);
    return response;
}

static bool step_round(int *current, int step, int count) {
    if (step && count > 0)
        *current = (*current + step + count) % count;
    return step && count > 0;
}

bool ui_tabs(Ui *ui, Rect rect, const char *const *labels, int count, int *current) {
    int before = *current;
    for (int i = 0; i < count; i++) {
        Rect tab = {rect.x + rect.width * (float)i / (float)count, rect.y,
                    rect.width / (float)count, rect.height};
        if (ui_point(ui, ui_id(ui, labels[i]) + 1, tab).held)
            *current = i;
    }
    UiResponse strip = ui_interact(ui, ui_id(ui, labels[0]) + 2, rect);
    int step = ui_take(ui, UI_NEXT) - ui_take(ui, UI_PREVIOUS);
    if (strip.focused)
        step += ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT);
    step_round(current, step, count);

    paint_rect(ui->painter, (Rect){rect.x, rect.y + rect.height - 1, rect.width, 1}, COLOUR_RULE);
    float width = rect.width / (float)count;
    for (int i = 0; i < count; i++) {
        Rect tab = rect_cut_left(&rect, width, 0);
        Colour ink = i != *current ? COLOUR_MUTED : strip.focused ? COLOUR_INK : COLOUR_ACCENT;
        if (i == *current && strip.focused)
            paint_slant(ui->painter, rect_inset(tab, 4, 0), COLOUR_ACCENT);
        else if (i == *current)
            paint_rect(ui->painter, (Rect){tab.x, tab.y + tab.height - 3, tab.width, 3}, ink);
        paint_text(ui->painter, rect_inset(tab, 6, 0),
                   style_for(tab, FACE_TITLE, ink, ALIGN_CENTRE), labels[i]);
    }
    return *current != before;
}

UiRow ui_row(Ui *ui, Rect rect, const char *label) {
    UiRow row = {ui_interact(ui, ui_id(ui, label), rect),
                 rect_inset(rect, minf(PADDING, rect.height / 3), 0)};
    row.ink = row.response.focused ? COLOUR_INK : COLOUR_TEXT;
    paint_rect(ui->painter, rect, row.response.focused ? COLOUR_ACCENT : COLOUR_RAISED);
    Caption caption = caption_of(label);
    if (caption.text[0])
        paint_text(
            ui->painter, rect_cut_left(&row.rest, row.rest.width * LABEL_SHARE, GAP),
            style_for(rect, row.response.focused ? FACE_BOLD : FACE_BODY, row.ink, ALIGN_LEFT),
            caption.text);
    return row;
}

static int step_by_keys(Ui *ui, const UiRow *row) {
    return row->response.focused ? ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT) : 0;
}

int ui_stepper(Ui *ui, Rect rect, const char *label, const char *value) {
    UiRow row = ui_row(ui, rect, label);
    int step = step_by_keys(ui, &row);
    if (row.response.activated) {
        bool on_left_half = ui->mouse.released && ui->mouse.position.x < rect_centre(row.rest).x &&
                            ui->mouse.position.x > row.rest.x - PADDING;
        step = on_left_half ? -1 : 1;
    }
    Colour arrows = row.response.focused ? row.ink : COLOUR_MUTED;
    paint_chevron(ui->painter, rect_centre(rect_cut_left(&row.rest, 12, GAP)), (Vec2){-1, 0}, 11,
                  arrows);
    paint_chevron(ui->painter, rect_centre(rect_cut_right(&row.rest, 12, GAP)), (Vec2){1, 0}, 11,
                  arrows);
    paint_text(ui->painter, row.rest, style_for(rect, FACE_TITLE, row.ink, ALIGN_CENTRE), value);
    return step;
}

bool ui_choice(Ui *ui, Rect rect, const char *label, const char *const *choices, int count,
               int *current) {
    const char *value = *current >= 0 && *current < count ? choices[*current] : "";
    return step_round(current, ui_stepper(ui, rect, label, value), count);
}

bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *on) {
    UiRow row = ui_row(ui, rect, label);
    bool flipped = row.response.activated || step_by_keys(ui, &row);
    *on ^= flipped;
    Rect slot = rect_centred(rect_cut_right(&row.rest, 44, 10), 44, 14);
    Colour knob = row.response.focused ? row.ink : *on ? COLOUR_ACCENT : COLOUR_MUTED;
    paint_slant(ui->painter, slot, colour_fade(row.ink, 0.22f));
    paint_slant(ui->painter, (Rect){slot.x + (*on ? 22 : 0), slot.y, 22, slot.height}, knob);
    paint_text(ui->painter, row.rest, style_for(rect, FACE_BOLD, row.ink, ALIGN_RIGHT),
               *on ? "On" : "Off");
    return flipped;
}

bool ui_slider(Ui *ui, Rect rect, const char *label, UiRange range, float *value) {
    UiRow row = ui_row(ui, rect, label);
    Rect number = rect_cut_right(&row.rest, minf(62, row.rest.width / 3), 8);
    Rect bar = rect_centred(row.rest, row.rest.width, 6);
    float wanted = *value + range.step * (float)step_by_keys(ui, &row);
    if (row.response.held && ui->mouse.position.x > bar.x - PADDING)
        wanted = lerpf(range.min, range.max, (ui->mouse.position.x - bar.x) / bar.width);
    bool changed = wanted != *value;
    if (changed) {
        /* Thousandths keep the binary error of a step such as 0.05 out of saved files. */
        double stepped = roundf(wanted / range.step) * round(range.step * 1000.0) / 1000;
        wanted = clampf((float)stepped, range.min, range.max);
        changed = wanted != *value;
        *value = wanted;
    }
    Colour ink = row.response.focused ? row.ink : COLOUR_ACCENT;
    float filled = bar.width * clampf((*value - range.min) / (range.max - range.min), 0, 1);
    paint_rect(ui->painter, bar, colour_fade(row.ink, 0.22f));
    paint_rect(ui->painter, (Rect){bar.x, bar.y, filled, bar.height}, ink);
    paint_slant(ui->painter, (Rect){bar.x + filled - 3, bar.y - 6, 6, 18}, ink);
    const char *unit = range.unit ? range.unit : "";
    paint_textf(ui->painter, number, style_for(rect, FACE_BOLD, row.ink, ALIGN_RIGHT), "%.4g%s",
                *unit == '%' ? *value * 100 : *value, unit);
    return changed;
}

static const char *key_name(const Ui *ui, const UiHint *hint) {
    static const char *const names[][2] = {
        [UI_UP] = {"Up", "Up"},          [UI_DOWN] = {"Down", "Down"},
        [UI_LEFT] = {"Left", "Left"},    [UI_RIGHT] = {"Right", "Right"},
        [UI_ACCEPT] = {"Enter", "A"},    [UI_BACK] = {"Esc", "B"},
        [UI_MENU] = {"Esc", "Start"},    [UI_PREVIOUS] = {"Page up", "LB"},
        [UI_NEXT] = {"Page down", "RB"}, [UI_ERASE] = {"Del", "X"}};
    return hint->key ? hint->key : names[hint->command][ui->gamepad];
}

float ui_hints(Ui *ui, Rect rect, const UiHint *hints, int count) {
    const TextStyle key_style = {FACE_BOLD, 14, COLOUR_INK, ALIGN_CENTRE};
    const TextStyle meaning_style = {FACE_BODY, 17, .shadow = true};
    float whole = rect.width;
    for (int i = count - 1; i >= 0; i--) {
        const char *key = key_name(ui, &hints[i]);
        float key_width = maxf(painter_text_width(ui->painter, key_style, key) + 14, 24);
        float width =
            key_width + 8 + painter_text_width(ui->painter, meaning_style, hints[i].meaning);
        if (width > rect.width)
            break;
        Rect hint = rect_cut_right(&rect, width, 20);
        if (hints[i].command && ui_point(ui, ui_id(ui, hints[i].meaning) + 1, hint).activated)
            ui_press_later(ui, hints[i].command);
        Rect cap = rect_centred(rect_cut_left(&hint, key_width, 8), key_width, 21);
        paint_slant(ui->painter, cap, COLOUR_TEXT);
        paint_text(ui->painter, cap, key_style, key);
        paint_text(ui->painter, hint, meaning_style, hints[i].meaning);
    }
    return whole - rect.width;
}
