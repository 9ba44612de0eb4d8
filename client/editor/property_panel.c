/* The right panel: the selected entity's name, commands, properties and help; or, with the Road
 * tool, the chosen point's. */
#include <string.h>

#include "client/editor/commands.h"
#include "client/editor/intake.h"
#include "client/editor/tools.h"
#include "client/ui/field.h"
#include "client/ui/property_row.h"
#include "common/scene/edit.h"
#include "common/scene/reference.h"

enum { HELP_HEIGHT = 88, POINT_LINES = 5 };

static const TextStyle note_style = {FACE_BODY, 15, COLOUR_MUTED};

/* A member that joins or leaves a group stays where it stands. */
static bool change_members(Editor *editor, const TextList *wanted, Error *error) {
    Entity *group = editor->selected;
    const TextList *now = &((const Group *)group->values)->members;
    if (abs(wanted->count - now->count) != 1)
        return true;
    bool joins = wanted->count > now->count;
    int at = 0;
    while (at < mini(wanted->count, now->count) && wanted->items[at] == now->items[at])
        at++;
    Entity *member = scene_find(editor_scene(editor), (joins ? wanted : now)->items[at]);
    return !member || pose_set_member(editor_scene(editor), group, member, joins, error);
}

static void take_values(Editor *editor, const void *values, bool dragging) {
    Entity *entity = editor->selected;
    Error error;
    if (dragging)
        document_restart(editor_document(editor));
    bool ok = (entity->type != &group_type ||
               change_members(editor, &((const Group *)values)->members, &error)) &&
              scene_set_values(editor_scene(editor), entity, values, &error);
    if (ok && dragging)
        document_touch(editor_document(editor));
    else
        editor_finish(editor, ok, &error);
}

static void put_choice(Editor *editor, const char *text) {
    const Entity *entity = editor->selected;
    GridSubject subject = {entity->type, entity_copy_values(entity), .scene = editor_scene(editor)};
    Error error;
    if (grid_put(&subject, editor->choosing, text, &error))
        take_values(editor, subject.values, false);
    else
        editor_finish(editor, false, &error);
    free(subject.values);
}

static void word_chosen(Editor *editor, const Answer *answer) {
    put_choice(editor, answer->text);
}

/* The data is an entity, the property itself for a new one, or NULL for none. */
static void entity_chosen(Editor *editor, const Answer *answer) {
    const Property *property = editor->choosing.property;
    if (answer->data != property) {
        put_choice(editor, answer->data ? answer->text : "");
        return;
    }
    Error error;
    Entity *made = document_add(editor_document(editor), property->type,
                                path_format("%s.1", property->type->name).text, NULL, &error);
    if (!made) {
        editor_finish(editor, false, &error);
        return;
    }
    put_choice(editor, made->name);
    if (scene_holds(editor_scene(editor), made))
        editor_select(editor, made, NULL);
}

static void file_chosen(Editor *editor, const Answer *answer) {
    Intake intake;
    Path home;
    Error error;
    editor->last_folder = path_folder(answer->text);
    if (!intake_file(answer->text, editor_home(editor, &home), &intake, &error)) {
        editor_refuse(editor, &error);
        return;
    }
    if (intake.copied)
        editor_tell(editor, "Copied to %s", path_data(intake.name.text).text);
    put_choice(editor, intake.name.text);
}

static void list_entities(Editor *editor, const Property *property) {
    const Scene *scene = editor_scene(editor);
    if (!property->list)
        dialogue_add(&editor->dialogue, "None", "", NULL);
    if (property->type)
        dialogue_add(&editor->dialogue, path_format("New %s", property->type->name).text,
                     "create one, and edit it", property);
    for (int i = 0; i < scene_count(scene); i++) {
        const Entity *entity = scene_entity(scene, i);
        bool fits =
            property->type ? entity->type == property->type : pose_freedom(entity->type).moves;
        if (fits && entity != editor->selected)
            dialogue_add(&editor->dialogue, entity->name, entity->type->name, entity);
    }
}

static void ask_for_choice(Editor *editor, PropertySlot slot) {
    const Property *property = slot.property;
    Words title = ui_words(property->name);
    editor->choosing = slot;
    if (property->kind == PROPERTY_PATH) {
        dialogue_open_file(&editor->dialogue, title.text, editor->last_folder.text, NULL,
                           file_chosen);
    } else if (property->kind == PROPERTY_REFERENCE) {
        dialogue_list(&editor->dialogue, title.text, entity_chosen);
        list_entities(editor, property);
    } else {
        dialogue_list(&editor->dialogue, title.text, word_chosen);
        for (const char *const *word = property->choices; word && *word; word++)
            dialogue_add(&editor->dialogue, *word, "", NULL);
    }
}

static void paint_help(Painter *painter, Rect area, const Property *property,
                       const char *otherwise) {
    paint_rect(painter, rect_cut_top(&area, 1, GAP), COLOUR_RULE);
    if (property) {
        Buffer kind = {0};
        reference_write_kind(property, &kind);
        Rect head = rect_cut_top(&area, 20, 0);
        float width =
            paint_text(painter, head, (TextStyle){FACE_BOLD, 16}, ui_words(property->name).text);
        rect_cut_left(&head, width, MARGIN);
        paint_text(painter, head, (TextStyle){FACE_BODY, 14, COLOUR_ACCENT, ALIGN_RIGHT},
                   buffer_text(&kind));
        buffer_free(&kind);
    }
    paint_paragraph(painter, area, note_style, property ? property->help : otherwise);
}

static void show_name(Editor *editor, Ui *ui, Rect *area) {
    Entity *entity = editor->selected;
    Rect head = rect_cut_top(area, BAR_HEIGHT, GAP);
    TextStyle style = {FACE_TITLE, 18, type_colour(editor_scene(editor), entity->type)};
    rect_cut_left(&head, paint_text(ui->painter, head, style, entity->type->name), PADDING);
    UiEdit edit = entity->type->single ? (UiEdit){0}
                                       : ui_field(ui, head, "##name", entity->name,
                                                  (UiField){.edit_now = editor->rename_now});
    editor->rename_now = false;
    Error error;
    if (edit.committed)
        editor_finish(editor, scene_rename(editor_scene(editor), entity, edit.text, &error),
                      &error);
    if (entity->source || entity->owner)
        paint_textf(ui->painter, rect_cut_top(area, 18, GAP), note_style,
                    entity->owner ? "From the file of %s" : "A clone of %s",
                    (entity->owner ? entity->owner : entity->source)->name);
}

static void show_commands(Editor *editor, Ui *ui, Rect *area) {
    const EntityType *type = editor->selected->type;
    Command commands[5];
    int count = 0;
    commands[count++] = DO_CLONE;
    if (pose_freedom(type).moves) {
        commands[count++] = DO_GROUP;
        commands[count++] = DO_GROUND;
    }
    if (type == &group_type || type == &solid_type)
        commands[count++] = type == &group_type ? DO_SAVE_GROUP : DO_LOD;
    commands[count++] = DO_DELETE;
    Rect strip = rect_cut_top(area, BAR_HEIGHT - 2, MARGIN);
    strip.width *= (float)count / COUNT_OF(commands);
    command_buttons(editor, ui, strip, commands, count);
}

static const Property *show_entity(Editor *editor, Ui *ui, Rect area) {
    Entity *entity = editor->selected;
    Scene *scene = editor_scene(editor);
    GridSubject subject = {entity->type, entity_copy_values(entity),
                           scene_base_values(scene, entity), scene};
    GridResult result = grid_show(&editor->grid, ui, area, &subject);
    if (result.changed)
        take_values(editor, subject.values, result.dragging);
    if (result.refusal.text[0])
        editor_refuse(editor, &result.refusal);
    if (result.choose.property)
        ask_for_choice(editor, result.choose);
    free(subject.values);
    return result.pointed;
}

static const Property *show_point(Editor *editor, Ui *ui, Rect area) {
    Course course = editor_course(editor);
    TrackPoint point = course_point(&course, editor->mark);
    ui->scope = 1; /* its Position is not an entity's */
    GridResult result =
        grid_show(&editor->grid, ui, area,
                  &(GridSubject){&course_point_type, &point, .scene = editor_scene(editor)});
    ui->scope = 0;
    if (result.changed) {
        document_restart(course.document);
        course_set_point(&course, editor->mark, point, editor->reach_m);
    }
    if (result.changed && !result.dragging)
        editor_commit(editor);
    if (result.refusal.text[0])
        editor_refuse(editor, &result.refusal);
    return result.pointed;
}

static void paint_mark_title(const Editor *editor, Painter *painter, Rect rect) {
    static const char *const names[] = {"Point", "Checkpoint", "TV camera"};
    const TextStyle style = {FACE_TITLE, 18, COLOUR_ACCENT};
    Course course = editor_course(editor);
    MarkKind kind = editor_mark_kind(editor);
    int first = kind == MARK_CHECKPOINT, count = course_count(&course, kind) - first;
    if (editor->mark < 0)
        paint_textf(painter, rect, style, "%d %ss", count, names[kind]);
    else if (editor->mark < first)
        paint_text(painter, rect, style, "Start line");
    else
        paint_textf(painter, rect, style, "%s %d of %d", names[kind], editor->mark + 1 - first,
                    count);
}

static const Property *show_marks(Editor *editor, Ui *ui, Rect *area) {
    const Property *pointed = NULL;
    Rect head = rect_cut_top(area, BAR_HEIGHT, GAP);
    command_button(editor, ui, rect_cut_right(&head, 76, GAP), DO_DELETE);
    paint_mark_title(editor, ui->painter, head);
    if (editor->tool == TOOL_ROAD && editor_course(editor).spec->circuit[0]) {
        command_button(editor, ui, rect_cut_top(area, BAR_HEIGHT, GAP), DO_TAKE_CIRCUIT);
    } else if (editor->tool == TOOL_ROAD) {
        Rect slider = rect_cut_top(area, GRID_LINE_HEIGHT, GAP);
        ui_slider(ui, slider, "Neighbours follow", (UiRange){0, 400, 10, " m"}, &editor->reach_m);
        if (rect_contains(slider, ui->mouse.position))
            editor->hint =
                "Points this far along the road follow the one that you change, less and less";
        if (editor->mark >= 0)
            pointed = show_point(editor, ui,
                                 rect_cut_top(area, POINT_LINES * (GRID_LINE_HEIGHT + 1), GAP));
    }
    paint_rect(ui->painter, rect_cut_top(area, 1, MARGIN), COLOUR_RULE);
    return pointed;
}

void property_panel_show(Editor *editor, Ui *ui, Rect area) {
    paint_rect(ui->painter, area, COLOUR_SIDE);
    area = rect_inset(area, MARGIN, GAP);
    if (!editor->selected) {
        paint_paragraph(
            ui->painter, rect_inset(area, MARGIN, MARGIN), STYLE_NOTE,
            "Nothing is selected. Click something in the picture or in the tree, or drop a "
            "model file on the window.");
        return;
    }
    const EntityType *type = editor->selected->type;
    Rect help = rect_cut_bottom(&area, HELP_HEIGHT, GAP);
    const Property *of_mark = editor_uses_marks(editor) ? show_marks(editor, ui, &area) : NULL;
    show_name(editor, ui, &area);
    if (!type->single && !is_main_type(type))
        show_commands(editor, ui, &area);
    const Property *pointed = editor->selected ? show_entity(editor, ui, area) : NULL;
    paint_help(ui->painter, help, of_mark ? of_mark : pointed, type->help);
}
