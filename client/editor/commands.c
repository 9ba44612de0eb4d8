#include "client/editor/commands.h"

#include "common/scene/visual_types.h"

static bool always(const Editor *editor) {
    (void)editor;
    return true;
}

static bool may_race(const Editor *editor) {
    return !editor->documents[TAB_TRACK]->looks_only;
}

static bool has_file(const Editor *editor) {
    return editor_document(editor)->path.text[0];
}

static bool has_content(const Editor *editor) {
    return editor->tab != TAB_GRAPHICS;
}

static bool has_scenery(const Editor *editor) {
    return editor->tab == TAB_TRACK;
}

static bool has_own_picture(const Editor *editor) {
    return !editor->preview.race;
}

static bool has_entity(const Editor *editor) {
    return editor->selected && !editor->selected->type->single && !editor_uses_marks(editor);
}

static bool has_part(const Editor *editor) {
    return has_entity(editor) && !is_main_type(editor->selected->type);
}

static bool has_part_or_mark(const Editor *editor) {
    return has_part(editor) || editor->mark >= 0;
}

static bool has_placed(const Editor *editor) {
    return editor->selected && pose_freedom(editor->selected->type).moves;
}

static bool has_group(const Editor *editor) {
    return editor->selected && editor->selected->type == &group_type;
}

static bool has_solid(const Editor *editor) {
    return editor->selected && editor->selected->type == &solid_type;
}

static void undo(Editor *editor) {
    editor_tell(editor,
                document_undo(editor_document(editor)) ? "Undone" : "There is nothing to undo");
    editor_check_selection(editor);
}

static void redo(Editor *editor) {
    editor_tell(editor,
                document_redo(editor_document(editor)) ? "Redone" : "There is nothing to redo");
    editor_check_selection(editor);
}

static void drive(Editor *editor) {
    editor->request = REQUEST_DRIVE;
}

static void send_bot(Editor *editor) {
    editor->request = REQUEST_BOT;
}

static void close_editor(Editor *editor) {
    if (editor->preview.race)
        editor->request = REQUEST_RESUME;
    else
        editor_ask_to_leave(editor);
}

static void search(Editor *editor) {
    editor->search_now = true;
}

static void rename_entity(Editor *editor) {
    editor->rename_now = true;
}

static void delete_chosen(Editor *editor) {
    if (editor->mark < 0) {
        entity_ask_to_delete(editor);
        return;
    }
    Course course = editor_course(editor);
    Error error;
    if (editor_finish(
            editor, course_remove(&course, editor_mark_kind(editor), editor->mark, &error), &error))
        editor->mark = -1;
}

static void toggle_snap(Editor *editor) {
    editor->snap ^= true;
}

static void step_sky(Editor *editor) {
    Preview *preview = &editor->preview;
    preview->time_of_day = (preview->time_of_day + 1) % TIME_COUNT;
    if (preview->time_of_day == TIME_DAY)
        preview->weather = (preview->weather + 1) % WEATHER_COUNT;
    editor_tell(editor, "The picture and test drives: %s, %s",
                time_of_day_names[preview->time_of_day], weather_names[preview->weather]);
}

static void take_circuit(Editor *editor) {
    Course course = editor_course(editor);
    Error error;
    if (editor_finish(editor, course_take_circuit(&course, &error), &error))
        editor->reach_m = course_usual_reach(course.spec);
}

static const struct {
    const char *label, *help;
    bool (*enabled)(const Editor *editor);
    void (*run)(Editor *editor);
    SDL_Keycode key;
    unsigned modifiers;
} commands[DO_COUNT] = {
    [DO_NEW] = {"New", "Start a new track (Ctrl+N)", may_race, files_new, SDLK_n, KMOD_CTRL},
    [DO_OPEN] = {"Open", "Open a track, a car, any other scene or a circuit CSV (Ctrl+O)", may_race,
                 files_ask_to_open, SDLK_o, KMOD_CTRL},
    [DO_SAVE] = {"Save", "Save this scene (Ctrl+S)", has_file, files_save, SDLK_s, KMOD_CTRL},
    [DO_SAVE_AS] = {"Save as", "Save it under another name (Ctrl+Shift+S)", has_file, files_save_as,
                    SDLK_s, KMOD_CTRL | KMOD_SHIFT},
    [DO_UNDO] = {"Undo", "Take back the last edit (Ctrl+Z)", always, undo, SDLK_z, KMOD_CTRL},
    [DO_REDO] = {"Redo", "Make it again (Ctrl+Y)", always, redo, SDLK_y, KMOD_CTRL},
    [DO_DRIVE] = {"Drive", "Test-drive this car on this track; the same key returns (F5)", may_race,
                  drive, SDLK_F5},
    [DO_BOT] = {"Bot lap", "Send a bot round it (F6)", may_race, send_bot, SDLK_F6},
    [DO_CLOSE] = {"Close", "Leave the editor (Esc)", always, close_editor},
    [DO_ADD] = {"Add", "Create an entity from a list of types (Ctrl+A)", has_content,
                entity_ask_type, SDLK_a, KMOD_CTRL},
    [DO_ADD_FILE] = {"Add file",
                     "Place a model, or a saved group; or drop one on the window (Ctrl+I)",
                     has_scenery, entity_ask_file, SDLK_i, KMOD_CTRL},
    [DO_SEARCH] = {.enabled = always, search, SDLK_f, KMOD_CTRL},
    [DO_RENAME] = {.enabled = has_entity, rename_entity, SDLK_F2},
    [DO_CLONE] = {"Clone",
                  "Make a copy that follows this one in all that it does not change (Ctrl+D)",
                  has_part, entity_clone, SDLK_d, KMOD_CTRL},
    [DO_GROUP] = {"Group",
                  "Put it in a new group; Shift+click then adds and removes members (Ctrl+G)",
                  has_placed, entity_group, SDLK_g, KMOD_CTRL},
    [DO_SAVE_GROUP] = {"Export",
                       "Save the group and all that it uses, for Add file in another scene",
                       has_group, files_save_group},
    [DO_DELETE] = {"Delete", "Remove it (Del)", has_part_or_mark, delete_chosen, SDLK_DELETE},
    [DO_GROUND] = {"Ground", "Stand it on the ground (G)", has_placed, entity_ground, SDLK_g},
    [DO_LOD] = {"Detail", "Force each level of detail in turn (L)", has_solid, entity_step_lod,
                SDLK_l},
    [DO_FRAME] = {"Frame", "Look at what is selected, or at the whole track (F)", always,
                  flight_frame, SDLK_f},
    [DO_SNAP] = {"Snap", "Whether things keep to the ground as they are slid along (N)", always,
                 toggle_snap, SDLK_n},
    [DO_SKY] = {"Sky", "Go through day, dusk and night, dry and then wet (T)", has_own_picture,
                step_sky, SDLK_t},
    [DO_TAKE_CIRCUIT] = {"Take in the circuit's points",
                         "Copy the points out of the CSV file, so that they can be edited", always,
                         take_circuit},
};

bool tool_button(Editor *editor, Ui *ui, Rect rect, ToolButton button) {
    if (!ui->disabled && rect_contains(rect, ui->mouse.position))
        editor->hint = button.help;
    bool was_disabled = ui->disabled;
    ui->disabled |= !button.enabled;
    painter_push_opacity(ui->painter, button.enabled ? 1 : 0.35f);
    bool clicked = ui_switch_button(ui, rect, button.label, button.on);
    painter_pop(ui->painter);
    ui->disabled = was_disabled;
    return clicked;
}

void command_button(Editor *editor, Ui *ui, Rect rect, Command command) {
    ToolButton button = {commands[command].label, commands[command].help,
                         commands[command].enabled(editor), command == DO_SNAP && editor->snap};
    if (tool_button(editor, ui, rect, button))
        commands[command].run(editor);
}

void command_buttons(Editor *editor, Ui *ui, Rect strip, const Command *list, int count) {
    float width = strip.width / (float)count;
    for (int i = 0; i < count; i++)
        command_button(editor, ui, rect_cut_left(&strip, width, 0), list[i]);
}

void commands_take_key(Editor *editor, Ui *ui) {
    for (int i = 0; i < DO_COUNT; i++)
        if (commands[i].key && ui_take_key(ui, commands[i].key, commands[i].modifiers) &&
            commands[i].enabled(editor))
            commands[i].run(editor);
    if (ui_take_key(ui, SDLK_z, KMOD_CTRL | KMOD_SHIFT))
        redo(editor);
    if (ui_take_key(ui, SDLK_F1, 0) && editor->preview.race)
        close_editor(editor);
    if (!ui_take(ui, UI_BACK))
        return;
    if (editor->mark >= 0)
        editor->mark = -1;
    else if (has_placed(editor) || editor_uses_marks(editor))
        editor_select(editor, NULL, NULL);
    else
        close_editor(editor);
}
