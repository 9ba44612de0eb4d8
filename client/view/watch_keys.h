/* The keys and buttons for watching a race, and the menu that lists them. */
#pragma once

#include "client/ui/widgets.h"
#include "client/view/broadcast.h"

/* The command that this frame's press asks for. The camera's key is the driver's, which can be
 * rebound, and is not among these. */
WatchCommand watch_keys_take(Ui *ui);

typedef struct {
    char text[96];
} KeyHelp;

/* "Play or pause  ·  Space" */
KeyHelp watch_keys_help(WatchCommand command, const char *camera_key);

/* A dialogue of every command, one of which may be chosen. Returns whether it is still open. */
bool watch_keys_menu(Ui *ui, const char *camera_key, WatchCommand *chosen);
