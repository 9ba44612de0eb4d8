/* The editor's commands. One table gives each its button, its key and its help. */
#pragma once

#include "client/editor/state.h"

// clang-format off
typedef enum {
    DO_NEW, DO_OPEN, DO_SAVE, DO_SAVE_AS, DO_UNDO, DO_REDO, DO_DRIVE, DO_BOT, DO_CLOSE,
    DO_ADD, DO_ADD_FILE, DO_SEARCH, DO_RENAME, DO_CLONE, DO_GROUP, DO_SAVE_GROUP, DO_DELETE,
    DO_GROUND, DO_LOD, DO_FRAME, DO_SNAP, DO_SKY, DO_TAKE_CIRCUIT, DO_COUNT
} Command;
// clang-format on

/* Dimmed while the command cannot be used. */
void command_button(Editor *editor, Ui *ui, Rect rect, Command command);
/* Shares a strip equally among buttons. */
void command_buttons(Editor *editor, Ui *ui, Rect strip, const Command *list, int count);
/* Runs the command whose key has been pressed, if any. */
void commands_take_key(Editor *editor, Ui *ui);

/* A button with a line of help, which is dimmed unless `enabled`, and underlined while `on`. */
typedef struct {
    const char *label, *help;
    bool enabled, on;
} ToolButton;

bool tool_button(Editor *editor, Ui *ui, Rect rect, ToolButton button);

/* entity_commands.c */

void entity_ask_type(Editor *editor);
void entity_ask_file(Editor *editor);
/* Places a model, or a scene as a group, on the ground under a spot of the viewport. */
void entity_add_file(Editor *editor, const char *path, Vec2 spot);
void entity_set_car_model(Editor *editor, const char *path);
void entity_clone(Editor *editor);
void entity_group(Editor *editor);
void entity_ask_to_delete(Editor *editor);
void entity_ground(Editor *editor);
void entity_step_lod(Editor *editor);

/* file_commands.c */

void files_new(Editor *editor);
void files_ask_to_open(Editor *editor);
void files_open(Editor *editor, const char *path);
void files_save(Editor *editor);
void files_save_as(Editor *editor);
void files_save_group(Editor *editor);
/* Asks about a draft that an earlier run left, once for each document. */
void files_offer_recovery(Editor *editor);
