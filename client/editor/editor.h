/* The editor: an entity tree, a viewport and a property grid over a track, a car and the Graphics
 * settings. It shows a picture of its own, or that of a race. Each frame:
 *
 *     editor_update, before the frame begins, gives the view to draw;
 *     editor_paint, after view_stage, takes the input and aims that view. */
#pragma once

#include "client/editor/document.h"
#include "client/ui/ui.h"
#include "client/view/view.h"
#include "common/net/race_options.h"

typedef struct Editor Editor;

/* What the editor asks of the game. */
typedef enum {
    REQUEST_NONE,
    REQUEST_DRIVE,  /* a test drive */
    REQUEST_BOT,    /* a bot's lap */
    REQUEST_RESUME, /* back to the race beneath */
    REQUEST_LEAVE,  /* nothing is left to save */
} EditorRequest;

/* Takes over both documents. It changes `graphics`, which must outlive it. */
Editor *editor_create(Renderer *renderer, Document *track, Document *car, Graphics *graphics);
/* Unsaved changes stay in their drafts. NULL is allowed. */
void editor_free(Editor *editor);

/* Takes over a document in place of the track or the car, whichever it describes, and turns to it.
 */
void editor_take(Editor *editor, Document *document);

/* Lays the editor over a race of its track and car, seen from that race's camera. NULL takes it
 * off. See preview_set_race for how long the view must last. */
void editor_set_race(Editor *editor, View *race);
/* Goes back to the race's own camera, until the user moves it. */
void editor_follow_race(Editor *editor);
/* Whether the track or the car would now behave differently from those in that race. */
bool editor_changes_race(const Editor *editor);
/* Points the options at drafts of the track and the car, as they are now. The texts last as long as
 * the editor. Refuses if either cannot be raced. */
bool editor_prepare_race(Editor *editor, RaceOptions *options, Error *error);

/* NULL if the assets are missing. */
View *editor_update(Editor *editor, double now_s);
/* Takes from a frame's settings what would only get in the way: haze and shadows, from high up. */
void editor_clear_the_air(const Editor *editor, Graphics *graphics);
EditorRequest editor_paint(Editor *editor, Ui *ui, float frame_s);

/* A file dropped on the window: a model is placed (or given to the car), a scene is added as a
 * group, and a circuit is opened. */
void editor_drop(Editor *editor, const char *path);
/* Shows a line in the status bar. */
void editor_tell(Editor *editor, const char *format, ...) PRINTF_LIKE(2);

bool editor_is_unsaved(const Editor *editor);
/* Asks what to do with unsaved changes. Unless the user cancels, REQUEST_LEAVE follows. */
void editor_ask_to_leave(Editor *editor);
bool editor_is_asking(const Editor *editor);
