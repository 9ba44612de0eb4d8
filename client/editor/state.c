#include "client/editor/state.h"

#include <stdarg.h>

#include "common/scene/edit.h"

void editor_tell(Editor *editor, const char *format, ...) {
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    editor->notice = (StatusLine){0};
    error_format(&editor->notice.text, "%s", text);
}

bool editor_refuse(Editor *editor, const Error *error) {
    editor->notice = (StatusLine){*error, .is_bad = true};
    return false;
}

bool editor_commit(Editor *editor) {
    Error error;
    bool ok = document_commit(editor_document(editor), &error) || editor_refuse(editor, &error);
    editor_check_selection(editor);
    return ok;
}

bool editor_finish(Editor *editor, bool ok, const Error *error) {
    document_touch(editor_document(editor));
    if (ok)
        return editor_commit(editor);
    document_restart(editor_document(editor));
    editor_check_selection(editor);
    return editor_refuse(editor, error);
}

void editor_set_tab(Editor *editor, Tab tab) {
    editor->tab = tab;
    editor->listed_revision = 0;
    editor->tree.folded = 0;
    tree_search(&editor->tree, "");
    editor_set_tool(editor, TOOL_MOVE);
    const EntityType *const main_types[TAB_COUNT] = {&track_type, &car_type, &graphics_type};
    editor_select(editor, scene_next(editor_scene(editor), main_types[tab], NULL), NULL);
}

void editor_set_tool(Editor *editor, Tool tool) {
    editor->mark = -1;
    if (tool >= TOOL_ROAD)
        editor_select(editor, scene_next(editor_scene(editor), &track_type, NULL), NULL);
    editor->tool = tool;
}

void editor_select(Editor *editor, Entity *entity, const Entity *top) {
    editor->selected = entity;
    editor->selected_top = top;
    editor->reveal = entity != NULL;
    editor->mark = -1;
    if (editor_uses_marks(editor) && (!entity || entity->type != &track_type))
        editor->tool = TOOL_MOVE;
}

void editor_check_selection(Editor *editor) {
    if (editor->selected && !scene_holds(editor_scene(editor), editor->selected))
        editor_select(editor, NULL, NULL);
    Course course = editor_course(editor);
    if (editor_uses_marks(editor) &&
        editor->mark >= course_count(&course, editor_mark_kind(editor)))
        editor->mark = -1;
}

const Appearances *editor_appearances(Editor *editor) {
    const Document *document = editor_document(editor);
    const View *view = editor->preview.shown;
    bool on_car = editor->tab == TAB_CAR;
    if (editor->listed_revision != document->revision || on_car) {
        Transform root =
            on_car ? car_transform(&view->moment.cars[view->followed]) : TRANSFORM_IDENTITY;
        appearances_list(&editor->appearances, document->scene, &root);
        editor->listed_revision = document->revision;
    }
    return &editor->appearances;
}

const Appearance *editor_selected_place(Editor *editor) {
    return appearances_find(editor_appearances(editor), editor->selected, editor->selected_top);
}

Course editor_course(const Editor *editor) {
    return (Course){editor_document(editor), scene_first(editor_scene(editor), &track_type),
                    editor_track(editor), editor->preview.built_start_m};
}

const char *editor_home(const Editor *editor, Path *folder) {
    const Document *document = editor_document(editor);
    *folder = path_folder(document->path.text);
    return document->untitled || !document->path.text[0] ? NULL : folder->text;
}
