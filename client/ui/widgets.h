/* The widgets. Each is known by its label, of which anything from "##" on is not shown. Those that
 * edit a value return whether they changed it. They suit any height from 24 to 48 units. */
#pragma once

#include "client/ui/text.h"
#include "client/ui/ui.h"

void ui_panel(Ui *ui, Rect rect);
/* A titled panel in the middle of the dimmed screen. Returns the room of that size in it. */
Rect ui_dialogue(Ui *ui, const char *title, float width, float height);

bool ui_button(Ui *ui, Rect rect, const char *label);
/* One of a set, such as a tool or a tab, underlined while `on`. */
bool ui_switch_button(Ui *ui, Rect rect, const char *label, bool on);
/* A large line of a main menu. */
UiResponse ui_menu_item(Ui *ui, Rect rect, const char *label);
/* A strip of them; the bumpers and Page Up and Down turn it too. */
bool ui_tabs(Ui *ui, Rect rect, const char *const *labels, int count, int *current);

/* A row that the caller fills, such as an item of a list. */
typedef struct {
    UiResponse response;
    Rect rest;  /* inside its margins, and after its label */
    Colour ink; /* for what is painted on it */
} UiRow;

UiRow ui_row(Ui *ui, Rect rect, const char *label);

/* A value between two arrows. Returns the step asked for: -1, 0 or 1. */
int ui_stepper(Ui *ui, Rect rect, const char *label, const char *value);
/* Goes round from the last choice to the first. */
bool ui_choice(Ui *ui, Rect rect, const char *label, const char *const *choices, int count,
               int *current);
bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *on);

typedef struct {
    float min, max, step;
    const char *unit; /* may be NULL; "%" shows hundredths */
} UiRange;

bool ui_slider(Ui *ui, Rect rect, const char *label, UiRange range, float *value);

/* What a key or button does, for the foot of a screen. Clicking one presses it. */
typedef struct {
    UiCommand command;
    const char *meaning;
    const char *key; /* for a key that is not a command */
} UiHint;

/* From the right. Returns the width used. */
float ui_hints(Ui *ui, Rect rect, const UiHint *hints, int count);

/* A scrolling list of equal rows, of which only those in sight cost anything:
 *
 *     UiList list = ui_list_begin(ui, rect, "files", count, ROW_HEIGHT);
 *     for (int i = list.first; i < list.end; i++)
 *         ui_button(ui, ui_list_row(ui, &list, i), names[i]);
 *     ui_list_end(ui, &list);
 */
typedef struct {
    int first, end;
    Rect rect;
    float *scroll; /* may be set, to scroll in the next frame */
    float row_height, pitch, overflow;
    int outer_scope;
    UiId id;
} UiList;

enum { LIST_BAR_ROOM = 12 }; /* that rows give up to the scroll bar, when there is one */

UiList ui_list_begin(Ui *ui, Rect rect, const char *label, int count, float row_height);
/* Also gives the row's widgets a scope of their own. */
Rect ui_list_row(Ui *ui, const UiList *list, int index);
void ui_list_end(Ui *ui, const UiList *list);
