#include "client/editor/editor.h"

#include <string.h>

#include "client/editor/commands.h"

#define DRAFT_DELAY_S 1.0
#define NOTICE_S 6.0
#define COLOUR_REFUSAL 0x7a1d18ffu

enum { TOOLBAR_HEIGHT = 40, STATUS_HEIGHT = 26, TREE_WIDTH = 236, PROPERTIES_WIDTH = 330 };

static Graphics *edited_graphics(const Editor *editor) {
    return scene_first(editor->documents[TAB_GRAPHICS]->scene, &graphics_type);
}

static void choose_reach(Editor *editor) {
    const TrackSpec *spec = scene_first(editor->documents[TAB_TRACK]->scene, &track_type);
    editor->reach_m = spec ? course_usual_reach(spec) : 0;
}

Editor *editor_create(Renderer *renderer, Document *track, Document *car, Graphics *graphics) {
    Scene *settings = scene_create((const EntityType *const[]){&graphics_type, NULL});
    *(Graphics *)scene_first(settings, &graphics_type) = *graphics;
    Editor *editor = memory_alloc(1, sizeof *editor);
    editor->renderer = editor->preview.renderer = renderer;
    editor->graphics = graphics;
    editor->documents[TAB_TRACK] = track;
    editor->documents[TAB_CAR] = car;
    editor->documents[TAB_GRAPHICS] = document_of_looks(settings);
    editor->graphics_revision = editor->documents[TAB_GRAPHICS]->revision;
    editor->snap = editor->unframed = true;
    editor->last_folder = path_absolute(".");
    choose_reach(editor);
    editor_set_tab(editor, TAB_TRACK);
    return editor;
}

void editor_free(Editor *editor) {
    if (!editor)
        return;
    preview_free(&editor->preview);
    for (Tab tab = 0; tab < TAB_COUNT; tab++)
        document_close(editor->documents[tab], !editor->given_up);
    dialogue_close(&editor->dialogue);
    tree_free(&editor->tree);
    grid_free(&editor->grid);
    free(editor->appearances.items);
    free(editor);
}

void editor_take(Editor *editor, Document *document) {
    Tab tab = editor_tab_for(document);
    document_close(editor->documents[tab], false);
    editor->documents[tab] = document;
    editor->checked_drafts &= ~(1u << tab);
    editor->unframed = true;
    preview_forget(&editor->preview);
    choose_reach(editor);
    editor_set_tab(editor, tab);
}

void editor_set_race(Editor *editor, View *race) {
    preview_set_race(&editor->preview, race, editor->documents[TAB_TRACK]);
    editor->race_car_physics = editor->documents[TAB_CAR]->physics;
}

void editor_follow_race(Editor *editor) {
    editor->following = true;
    editor->unframed = false;
}

bool editor_changes_race(const Editor *editor) {
    return editor->preview.race &&
           (editor->documents[TAB_TRACK]->physics != editor->preview.race_physics ||
            editor->documents[TAB_CAR]->physics != editor->race_car_physics);
}

bool editor_prepare_race(Editor *editor, RaceOptions *options, Error *error) {
    const Preview *preview = &editor->preview;
    const Error *fault = preview->track_fault.text[0] ? &preview->track_fault : &preview->car_fault;
    if (fault->text[0])
        return error_set(error, "It cannot be raced: %s", fault->text);
    if (!scene_first(editor->documents[TAB_TRACK]->scene, &track_type))
        return error_set(error, "It cannot be raced: the scene has no Track");
    for (Tab tab = TAB_TRACK; tab <= TAB_CAR; tab++)
        if (!document_race_file(editor->documents[tab], &editor->race_files[tab], error))
            return false;
    editor->race_track = editor->race_files[TAB_TRACK].text;
    options->tracks = (TextList){&editor->race_track, 1};
    options->car = editor->race_files[TAB_CAR].text;
    options->time = preview->time_of_day;
    options->weather = preview->weather;
    return true;
}

static void write_drafts(Editor *editor) {
    Error error;
    for (Tab tab = TAB_TRACK; tab <= TAB_CAR; tab++) {
        if (document_keep_draft(editor->documents[tab], &error))
            continue;
        error_add_context(&error, "Unsaved work could not be recovered after a crash");
        editor_refuse(editor, &error);
    }
}

/* Drafts wait for a pause, so that a run of edits is not slowed by the disk. */
static void keep_drafts(Editor *editor, double now_s) {
    int changes = editor->documents[TAB_TRACK]->revision + editor->documents[TAB_CAR]->revision;
    if (changes != editor->changes)
        editor->changed_s = now_s;
    editor->changes = changes;
    if (now_s > editor->changed_s + DRAFT_DELAY_S)
        write_drafts(editor);
}

View *editor_update(Editor *editor, double now_s) {
    Document *track = editor->documents[TAB_TRACK];
    if (editor->graphics_revision != editor->documents[TAB_GRAPHICS]->revision)
        *editor->graphics = *edited_graphics(editor);
    editor->graphics_revision = editor->documents[TAB_GRAPHICS]->revision;
    keep_drafts(editor, now_s);
    preview_update(&editor->preview, track, editor->documents[TAB_CAR], now_s);
    if (editor->preview.shown) {
        stage_report(world_stage(editor->preview.shown->world), track->scene);
        editor_check_selection(editor);
    }
    return editor->preview.shown;
}

static void show_toolbar(Editor *editor, Ui *ui, Rect bar) {
    enum { WIDTH = 74 };
    paint_rect(ui->painter, bar, COLOUR_INK);
    bar = rect_centred(bar, bar.width - 2 * MARGIN, BAR_HEIGHT);
    command_buttons(editor, ui, rect_cut_left(&bar, 4 * WIDTH, MARGIN),
                    (Command[]){DO_NEW, DO_OPEN, DO_SAVE, DO_SAVE_AS}, 4);
    command_buttons(editor, ui, rect_cut_left(&bar, 2 * WIDTH, PADDING),
                    (Command[]){DO_UNDO, DO_REDO}, 2);
    command_button(editor, ui, rect_cut_right(&bar, WIDTH, MARGIN), DO_CLOSE);
    command_buttons(editor, ui, rect_cut_right(&bar, 2 * WIDTH + 10, PADDING),
                    (Command[]){DO_DRIVE, DO_BOT}, 2);
    const Document *document = editor_document(editor);
    bool unsaved = document_is_unsaved(document);
    const char *title = editor->tab == TAB_GRAPHICS ? "Graphics"
                        : document->looks_only      ? editor_track(editor)->name
                                                    : path_name(document->path.text);
    rect_cut_left(&bar, paint_text(ui->painter, bar, (TextStyle){FACE_BOLD, 18}, title), MARGIN);
    paint_text(ui->painter, bar,
               (TextStyle){FACE_BODY, 15, unsaved ? COLOUR_CHANGED : COLOUR_MUTED},
               unsaved                       ? "not saved"
               : editor->tab == TAB_GRAPHICS ? "kept with your settings"
               : document->looks_only        ? "looks only, on this machine"
                                             : "");
}

static void paint_status(Editor *editor, const Ui *ui, Rect bar) {
    StatusLine *notice = &editor->notice;
    const Track *track = editor_track(editor);
    if (notice->until_s == 0)
        notice->until_s = ui->now_s + NOTICE_S;
    bool telling = notice->text.text[0] && ui->now_s < notice->until_s;
    paint_rect(ui->painter, bar, telling && notice->is_bad ? COLOUR_REFUSAL : COLOUR_INK);
    bar = rect_inset(bar, PADDING, 0);
    bar.width -= PADDING + paint_textf(ui->painter, bar,
                                       (TextStyle){FACE_BODY, 15, COLOUR_MUTED, ALIGN_RIGHT},
                                       "%.0f m lap", track->length_m);
    paint_text(ui->painter, bar, (TextStyle){FACE_BODY, 16, telling ? COLOUR_TEXT : COLOUR_MUTED},
               telling ? notice->text.text : editor->hint);
}

EditorRequest editor_paint(Editor *editor, Ui *ui, float frame_s) {
    Rect area = painter_area(ui->painter);
    Rect toolbar = rect_cut_top(&area, TOOLBAR_HEIGHT, 0),
         status = rect_cut_bottom(&area, STATUS_HEIGHT, 0);
    files_offer_recovery(editor);
    bool was_disabled = ui->disabled, asking = editor_is_asking(editor);
    ui->disabled |= asking;
    if (!ui->editor.id) /* letters are keys here, not the start of an edit */
        ui->typed[0] = '\0';
    if (ui->mouse.pressed)
        editor->notice = (StatusLine){0};
    editor->hint = "";
    editor->pointer = ui->mouse.position;

    /* Fields come first, so that an edit that a click ends is kept before that click acts. */
    property_panel_show(editor, ui, rect_cut_right(&area, PROPERTIES_WIDTH, 0));
    tree_panel_show(editor, ui, rect_cut_left(&area, TREE_WIDTH, 0));
    viewport_show(editor, ui, area, frame_s);
    if (!(ui->mouse.held & SDL_BUTTON_LMASK)) {
        editor_commit(editor);
        commands_take_key(editor, ui);
    }
    show_toolbar(editor, ui, toolbar);
    paint_status(editor, ui, status);
    ui->disabled = was_disabled;
    if (asking)
        dialogue_show(&editor->dialogue, ui, editor);

    EditorRequest request = editor->request;
    editor->request = REQUEST_NONE;
    if (request == REQUEST_RESUME)
        write_drafts(editor);
    return request;
}

void editor_drop(Editor *editor, const char *path) {
    const Rect area = editor->eye.area;
    if (editor_is_asking(editor) || editor->drag.active || !editor->preview.shown)
        return;
    if (scene_first(editor_scene(editor), &car_type) && model_is_named(path)) {
        entity_set_car_model(editor, path);
        return;
    }
    if (editor->tab != TAB_TRACK)
        editor_set_tab(editor, TAB_TRACK);
    if (path_has_extension(path, ".csv") && !editor_document(editor)->looks_only)
        files_open(editor, path);
    else
        entity_add_file(editor, path,
                        rect_contains(area, editor->pointer) ? editor->pointer : rect_centre(area));
}

bool editor_is_unsaved(const Editor *editor) {
    return !editor->given_up && (document_is_unsaved(editor->documents[TAB_TRACK]) ||
                                 document_is_unsaved(editor->documents[TAB_CAR]));
}

bool editor_is_asking(const Editor *editor) {
    return editor->dialogue.kind != DIALOGUE_NONE;
}
