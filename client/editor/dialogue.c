#include "client/editor/dialogue.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "client/ui/field.h"
#include "common/base/text.h"

enum { WIDTH = 600, LIST_HEIGHT = 380, LINE_HEIGHT = 28, BUTTON_HEIGHT = 32, BUTTON_WIDTH = 140 };

static const char folder_note[] = "folder";

bool is_scene_file(const char *path) {
    return path_has_extension(path, ".scene");
}

void dialogue_close(Dialogue *dialogue) {
    free(dialogue->items.items);
    arena_free(&dialogue->arena);
    *dialogue = (Dialogue){0};
}

static const char *keep(Dialogue *dialogue, const char *text) {
    return arena_text(&dialogue->arena, text, strlen(text));
}

static void begin(Dialogue *dialogue, DialogueKind kind, const char *title, Answered *answered) {
    dialogue_close(dialogue);
    *dialogue = (Dialogue){kind, .answered = answered, .fresh = true};
    dialogue->title = keep(dialogue, title);
}

void dialogue_add(Dialogue *dialogue, const char *label, const char *note, const void *data) {
    *ARRAY_PUSH(dialogue->items) = (DialogueItem){keep(dialogue, label), note, data};
}

void dialogue_ask(Dialogue *dialogue, const char *title, const char *text,
                  const char *const *buttons, Answered *answered) {
    begin(dialogue, DIALOGUE_QUESTION, title, answered);
    dialogue->text = keep(dialogue, text);
    for (; *buttons; buttons++)
        dialogue_add(dialogue, *buttons, "", NULL);
}

void dialogue_list(Dialogue *dialogue, const char *title, Answered *answered) {
    begin(dialogue, DIALOGUE_LIST, title, answered);
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int compare_entries(const void *a, const void *b) {
    const DialogueItem *first = a, *second = b;
    int folders = (second->note == folder_note) - (first->note == folder_note);
    return folders ? folders : strcasecmp(first->label, second->label);
}

static void enter_folder(Dialogue *dialogue, const char *folder) {
    dialogue->folder = path_absolute(folder);
    dialogue->items.count = 0;
    dialogue->fresh = true;
    dialogue_add(dialogue, "..", folder_note, NULL);
    DIR *listing = opendir(dialogue->folder.text);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        bool leads_on = is_folder(path_join(dialogue->folder.text, entry->d_name).text);
        if (entry->d_name[0] != '.' &&
            (leads_on || !dialogue->wanted || dialogue->wanted(entry->d_name)))
            dialogue_add(dialogue, entry->d_name, leads_on ? folder_note : "", NULL);
    }
    closedir(listing);
    qsort(dialogue->items.items + 1, (size_t)dialogue->items.count - 1, sizeof(DialogueItem),
          compare_entries);
}

void dialogue_open_file(Dialogue *dialogue, const char *title, const char *folder,
                        bool (*wanted)(const char *path), Answered *answered) {
    begin(dialogue, DIALOGUE_FILE, title, answered);
    dialogue->wanted = wanted;
    enter_folder(dialogue, folder);
}

void dialogue_save_file(Dialogue *dialogue, const char *title, const char *path,
                        Answered *answered) {
    dialogue_open_file(dialogue, title, path_folder(path).text, is_scene_file, answered);
    dialogue->saving = true;
    text_clean(dialogue->typed, sizeof dialogue->typed, path_name(path), LIMIT_CHAT_CHARS);
}

typedef struct {
    bool given, cancelled;
    Path text;
    const void *data;
    int button;
} Outcome;

static void show_question(Dialogue *dialogue, Ui *ui, Outcome *outcome) {
    float height = painter_paragraph_height(ui->painter, WIDTH, STYLE_BODY, dialogue->text);
    Rect room = ui_dialogue(ui, dialogue->title, WIDTH, height + 2 * BUTTON_HEIGHT);
    Rect foot = rect_cut_bottom(&room, BUTTON_HEIGHT, 0);
    paint_paragraph(ui->painter, room, STYLE_BODY, dialogue->text);
    rect_cut_left(&foot, WIDTH - (float)(dialogue->items.count + 1) * (BUTTON_WIDTH + GAP), GAP);
    if (dialogue->fresh)
        ui_focus_next(ui);
    dialogue->fresh = false;
    for (int i = 0; i < dialogue->items.count; i++) {
        const char *label = dialogue->items.items[i].label;
        if (ui_button(ui, rect_cut_left(&foot, BUTTON_WIDTH, GAP), label))
            *outcome = (Outcome){true, .text = path_format("%s", label), .button = i};
    }
    outcome->cancelled = ui_button(ui, foot, "Cancel");
}

static bool matches(const Dialogue *dialogue, const DialogueItem *item) {
    return dialogue->saving || strchr(dialogue->typed, '/') ||
           strcasestr(item->label, dialogue->typed);
}

typedef struct {
    const DialogueItem *clicked, *best; /* the best is what Enter takes */
} Choice;

static Choice show_items(const Dialogue *dialogue, Ui *ui, Rect rect) {
    Choice choice = {0};
    ARRAY(const DialogueItem *) shown = {0};
    for (int i = 0; i < dialogue->items.count; i++) {
        const DialogueItem *item = &dialogue->items.items[i];
        if (!matches(dialogue, item))
            continue;
        *ARRAY_PUSH(shown) = item;
        if (!choice.best || strcmp(item->label, dialogue->typed) == 0)
            choice.best = item;
    }
    if (!shown.count)
        paint_text(ui->painter, rect, text_aligned(STYLE_NOTE, ALIGN_CENTRE), "Nothing matches");
    const char *name = dialogue->kind == DIALOGUE_FILE ? dialogue->folder.text : dialogue->title;
    UiList list = ui_list_begin(ui, rect, name, shown.count, LINE_HEIGHT);
    for (int i = list.first; i < list.end && shown.items; i++) {
        const DialogueItem *item = shown.items[i];
        UiRow row = ui_row(ui, ui_list_row(ui, &list, i), "##item");
        float width =
            paint_text(ui->painter, row.rest, (TextStyle){FACE_BOLD, 17, row.ink}, item->label);
        rect_cut_left(&row.rest, maxf(width, 110), PADDING);
        paint_text(ui->painter, row.rest,
                   (TextStyle){FACE_BODY, 15, colour_fade(row.ink, 0.65f), ALIGN_RIGHT},
                   item->note);
        if (row.response.activated)
            choice.clicked = item;
    }
    ui_list_end(ui, &list);
    free(shown.items);
    return choice;
}

/* Returns whether Enter was pressed in it. */
static bool show_typed(Dialogue *dialogue, Ui *ui, Rect rect, const char *placeholder) {
    UiEdit edit = ui_field(ui, rect, "##typed", dialogue->typed,
                           (UiField){placeholder, .edit_now = dialogue->fresh});
    dialogue->fresh = false;
    text_clean(dialogue->typed, sizeof dialogue->typed, edit.text, LIMIT_CHAT_CHARS);
    return edit.entered;
}

static void show_list(Dialogue *dialogue, Ui *ui, Outcome *outcome) {
    float height =
        clampf((float)dialogue->items.count * (LINE_HEIGHT + 1), LINE_HEIGHT, LIST_HEIGHT);
    Rect room = ui_dialogue(ui, dialogue->title, WIDTH, height + 2 * (BUTTON_HEIGHT + 10));
    Rect foot = rect_cut_bottom(&room, BUTTON_HEIGHT, 10);
    bool entered = show_typed(dialogue, ui, rect_cut_top(&room, BUTTON_HEIGHT, 10), "Search");
    Choice choice = show_items(dialogue, ui, room);
    const DialogueItem *item = entered ? choice.best : choice.clicked;
    if (item)
        *outcome = (Outcome){true, .text = path_format("%s", item->label), .data = item->data};
    outcome->cancelled = ui_button(ui, rect_cut_right(&foot, BUTTON_WIDTH, 0), "Cancel");
}

static void take_file(Dialogue *dialogue, const char *name, Outcome *outcome) {
    const char *home = getenv("HOME");
    Path path = home && strncmp(name, "~/", 2) == 0 ? path_format("%s%s", home, name + 1)
                                                    : path_join(dialogue->folder.text, name);
    if (is_folder(path.text)) {
        if (!dialogue->saving || name == dialogue->typed)
            dialogue->typed[0] = '\0';
        enter_folder(dialogue, path.text);
    } else {
        bool needs_extension = dialogue->saving && !is_scene_file(path.text);
        *outcome = (Outcome){
            true, .text = path_format("%s%s", path.text, needs_extension ? ".scene" : "")};
    }
}

static void show_places(Dialogue *dialogue, Ui *ui, Rect rect) {
    if (ui_button(ui, rect_cut_right(&rect, 96, 0), "Installed"))
        enter_folder(dialogue, path_assets().text);
    if (ui_button(ui, rect_cut_right(&rect, 106, 0), "My content"))
        enter_folder(dialogue, path_data("").text);
    if (ui_button(ui, rect_cut_right(&rect, 70, GAP), "Here"))
        enter_folder(dialogue, ".");
    const char *folder = dialogue->folder.text, *tail = folder;
    while (painter_text_width(ui->painter, STYLE_NOTE, tail) > rect.width - 20 &&
           strchr(tail + 1, '/'))
        tail = strchr(tail + 1, '/');
    paint_textf(ui->painter, rect, STYLE_NOTE, "%s%s", tail == folder ? "" : "…", tail);
}

static void show_files(Dialogue *dialogue, Ui *ui, Outcome *outcome) {
    Rect room = ui_dialogue(ui, dialogue->title, WIDTH, LIST_HEIGHT + 3 * (BUTTON_HEIGHT + 10));
    Rect foot = rect_cut_bottom(&room, BUTTON_HEIGHT, 10);
    bool entered =
        show_typed(dialogue, ui, rect_cut_top(&room, BUTTON_HEIGHT, 10), "A name or a path");
    show_places(dialogue, ui, rect_cut_top(&room, LINE_HEIGHT, 10));
    Choice choice = show_items(dialogue, ui, room);
    bool cancelled = ui_button(ui, rect_cut_right(&foot, BUTTON_WIDTH, GAP), "Cancel");
    entered |=
        ui_button(ui, rect_cut_right(&foot, BUTTON_WIDTH, 0), dialogue->saving ? "Save" : "Open");
    bool completes = choice.best && !dialogue->saving && !strchr(dialogue->typed, '/');
    if (choice.clicked)
        take_file(dialogue, choice.clicked->label, outcome);
    else if (entered && dialogue->typed[0])
        take_file(dialogue, completes ? choice.best->label : dialogue->typed, outcome);
    outcome->cancelled = cancelled;
}

void dialogue_show(Dialogue *dialogue, Ui *ui, Editor *editor) {
    static void (*const shows[])(Dialogue *, Ui *,
                                 Outcome *) = {[DIALOGUE_QUESTION] = show_question,
                                               [DIALOGUE_LIST] = show_list,
                                               [DIALOGUE_FILE] = show_files};
    if (!dialogue->kind)
        return;
    bool escaped = ui->press.command == UI_BACK && !ui->disabled;
    Outcome outcome = {0};
    if (dialogue->fresh)
        ui->editor.id = 0;
    shows[dialogue->kind](dialogue, ui, &outcome);
    if (!outcome.given && !outcome.cancelled && !escaped)
        return;
    Answered *answered = dialogue->answered;
    dialogue_close(dialogue);
    ui->press = (UiPress){0};
    ui->editor.id = 0;
    if (outcome.given)
        answered(editor, &(Answer){outcome.text.text, outcome.data, outcome.button});
}
