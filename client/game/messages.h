/* Messages over any screen: an alert that waits to be read, and a line that fades by itself. */
#pragma once

#include "client/ui/widgets.h"

/* All zero is none. */
typedef struct {
    Error alert, toast;
    float toast_life_s;
    double toast_since_s; /* 0 until it is first painted */
} Messages;

void messages_alert(Messages *messages, const char *text);
/* For some seconds; and for a glance. */
void messages_toast(Messages *messages, const char *text);
void messages_flash(Messages *messages, const char *text);

static inline void messages_dismiss_toast(Messages *messages) {
    messages->toast.text[0] = '\0';
}

/* Whether the screen beneath must not respond. */
static inline bool messages_are_blocking(const Messages *messages) {
    return messages->alert.text[0] != '\0';
}

void messages_paint(Messages *messages, Ui *ui);
