/* Opening, saving and recovering, and the questions that keep work from being lost. */
#include <string.h>
#include <unistd.h>

#include "client/editor/commands.h"
#include "common/base/file.h"
#include "common/scene/edit.h"

static void settle_next(Editor *editor);

static void write_pending(Editor *editor, const Answer *answer) {
    (void)answer;
    Error error;
    if (!document_save(editor_document(editor), editor->pending_path.text, &error)) {
        editor_refuse(editor, &error);
        return;
    }
    editor_tell(editor, "Saved %s", editor->pending_path.text);
    if (editor->after_saving)
        settle_next(editor);
}

static void ask_to_replace(Editor *editor, const char *what, Answered *answered) {
    dialogue_ask(&editor->dialogue, "Replace the file?",
                 path_format("%s %s.", editor->pending_path.text, what).text,
                 (const char *[]){"Replace", NULL}, answered);
}

static void save_at(Editor *editor, const char *path) {
    const Document *document = editor_document(editor);
    editor->pending_path = path_absolute(path);
    bool is_own =
        !document->untitled && strcmp(editor->pending_path.text, document->path.text) == 0;
    if (document_would_overwrite(document, path))
        ask_to_replace(editor, is_own ? "has been changed by another program" : "already exists",
                       write_pending);
    else
        write_pending(editor, NULL);
}

static void name_chosen(Editor *editor, const Answer *answer) {
    save_at(editor, answer->text);
}

static void save(Editor *editor, bool asks_for_name) {
    const Document *document = editor_document(editor);
    if (asks_for_name || document->untitled)
        dialogue_save_file(&editor->dialogue, "Save as", document->path.text, name_chosen);
    else
        save_at(editor, document->path.text);
}

void files_save(Editor *editor) {
    editor->after_saving = NULL;
    save(editor, false);
}

void files_save_as(Editor *editor) {
    editor->after_saving = NULL;
    save(editor, true);
}

static void unsaved_answered(Editor *editor, const Answer *answer) {
    if (answer->button == 0)
        save(editor, false);
    else
        settle_next(editor);
}

static void settle_next(Editor *editor) {
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        const Document *document = editor->documents[tab];
        bool asks = (editor->unsettled_tabs >> tab & 1) && document_is_unsaved(document);
        editor->unsettled_tabs &= ~(1u << tab);
        if (!asks)
            continue;
        if (tab != editor->tab)
            editor_set_tab(editor, tab);
        dialogue_ask(
            &editor->dialogue, "Save your changes?",
            path_format("%s has changes that are not saved.", path_name(document->path.text)).text,
            (const char *[]){"Save", "Don't save", NULL}, unsaved_answered);
        return;
    }
    editor->after_saving(editor);
}

/* Calls `then` once each of the tabs is saved or given up. */
static void settle(Editor *editor, unsigned tabs, void (*then)(Editor *)) {
    editor->unsettled_tabs = tabs;
    editor->after_saving = then;
    settle_next(editor);
}

static void leave(Editor *editor) {
    editor->request = REQUEST_LEAVE;
    editor->given_up = true;
}

void editor_ask_to_leave(Editor *editor) {
    settle(editor, ~0u, leave);
}

static void open_pending(Editor *editor) {
    Error error;
    Document *document = document_open(editor->opening.text, &error);
    if (document)
        editor_take(editor, document);
    else
        editor_refuse(editor, &error);
}

/* It is read first, so that a file that cannot be opened costs no work. */
void files_open(Editor *editor, const char *path) {
    Error error;
    Document *document = document_open(path, &error);
    if (!document) {
        editor_refuse(editor, &error);
        return;
    }
    Tab tab = editor_tab_for(document);
    document_close(document, false);
    editor->opening = path_format("%s", path);
    settle(editor, 1u << tab, open_pending);
}

void files_new(Editor *editor) {
    files_open(editor, "");
}

static void open_chosen(Editor *editor, const Answer *answer) {
    editor->last_folder = path_folder(answer->text);
    files_open(editor, answer->text);
}

static bool can_be_opened(const char *path) {
    return is_scene_file(path) || path_has_extension(path, ".csv");
}

void files_ask_to_open(Editor *editor) {
    dialogue_open_file(&editor->dialogue, "Open", editor->last_folder.text, can_be_opened,
                       open_chosen);
}

static void write_group(Editor *editor, const Answer *answer) {
    (void)answer;
    const char *path = editor->pending_path.text;
    Error error;
    if (file_make_folder(path_folder(path).text, &error) &&
        scene_save_group(editor_scene(editor), editor->selected, path, &error))
        editor_tell(editor, "Saved %s; Add file places it in any scene", path);
    else
        editor_refuse(editor, &error);
}

static void group_name_chosen(Editor *editor, const Answer *answer) {
    editor->pending_path = path_absolute(answer->text);
    editor->last_folder = path_folder(answer->text);
    if (access(answer->text, F_OK) == 0)
        ask_to_replace(editor, "already exists", write_group);
    else
        write_group(editor, NULL);
}

void files_save_group(Editor *editor) {
    Path name = path_format("groups/%s.scene", path_name(editor->selected->name));
    dialogue_save_file(&editor->dialogue, "Export the group", path_data(name.text).text,
                       group_name_chosen);
}

static void recovery_answered(Editor *editor, const Answer *answer) {
    Document *document = editor_document(editor);
    Error error;
    if (answer->button != 0) {
        document_drop_draft(document);
    } else if (document_recover(document, &error)) {
        editor_set_tab(editor, editor->tab);
        editor_tell(editor, "Recovered; the file itself changes only when you save");
    } else {
        editor_refuse(editor, &error);
    }
}

void files_offer_recovery(Editor *editor) {
    const Document *document = editor_document(editor);
    if (editor->dialogue.kind || editor->checked_drafts >> editor->tab & 1)
        return;
    editor->checked_drafts |= 1u << editor->tab;
    if (document_can_recover(document))
        dialogue_ask(&editor->dialogue, "Recover your work?",
                     path_format("The editor last stopped with unsaved changes to %s.",
                                 path_name(document->path.text))
                         .text,
                     (const char *[]){"Recover", "Discard", NULL}, recovery_answered);
}
