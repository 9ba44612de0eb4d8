/* The editor's dialogues: a question, a list to choose from, and a file to open or save. One shows
 * at a time. Esc or Cancel ends it with no answer. */
#pragma once

#include "client/ui/widgets.h"
#include "common/base/path.h"

typedef struct Editor Editor;

typedef struct {
    const char *text; /* the button's or the item's label, or the file's whole path */
    const void *data; /* the item's */
    int button;       /* from 0 */
} Answer;

/* Called once the dialogue has closed, so it may open another. */
typedef void Answered(Editor *editor, const Answer *answer);

typedef enum { DIALOGUE_NONE, DIALOGUE_QUESTION, DIALOGUE_LIST, DIALOGUE_FILE } DialogueKind;

typedef struct {
    const char *label, *note;
    const void *data;
} DialogueItem;

/* All zero is closed. */
typedef struct {
    DialogueKind kind;
    const char *title, *text;
    Answered *answered;
    ARRAY(DialogueItem) items; /* or buttons */
    char typed[CHAT_BYTES];
    bool fresh;
    Path folder;
    bool (*wanted)(const char *path);
    bool saving;
    Arena arena;
} Dialogue;

/* `buttons` ends with NULL. The first is the default, and Cancel follows the last. */
void dialogue_ask(Dialogue *dialogue, const char *title, const char *text,
                  const char *const *buttons, Answered *answered);

/* An empty list, for dialogue_add to fill. */
void dialogue_list(Dialogue *dialogue, const char *title, Answered *answered);
void dialogue_add(Dialogue *dialogue, const char *label, const char *note, const void *data);

/* Lists the files that are `wanted`, or all if that is NULL. */
void dialogue_open_file(Dialogue *dialogue, const char *title, const char *folder,
                        bool (*wanted)(const char *path), Answered *answered);
/* For a .scene file, starting from a suggestion. */
void dialogue_save_file(Dialogue *dialogue, const char *title, const char *path,
                        Answered *answered);

void dialogue_show(Dialogue *dialogue, Ui *ui, Editor *editor);
void dialogue_close(Dialogue *dialogue);

/* Whether it is named as a .scene file. */
bool is_scene_file(const char *path);
