/* The text field. Enter, a click or typing starts an edit; Enter, Tab, Up, Down or a click
 * elsewhere keeps it, and Esc drops it. On a gamepad, up and down turn the last letter and right
 * adds one. */
#pragma once

#include "client/ui/widgets.h"

typedef struct {
    const char *placeholder; /* shown while it is empty; may be NULL */
    int max_chars;           /* 0 is LIMIT_CHAT_CHARS */
    bool secret;
    bool edit_now; /* starts an edit without being asked */
} UiField;

typedef struct {
    const char *text; /* as it stands; valid until the next field */
    bool editing;
    bool changed;   /* by this frame's typing */
    bool committed; /* the edit has ended, and is to be kept */
    bool entered;   /* and it was Enter that ended it */
    bool focused;
} UiEdit;

UiEdit ui_field(Ui *ui, Rect rect, const char *label, const char *text, UiField field);

/* The same, which writes a committed edit into `text`. */
UiEdit ui_field_into(Ui *ui, Rect rect, const char *label, char *text, size_t size, UiField field);
