/* The left panel: the tabs, the search field and the entity tree. */
#include "client/editor/commands.h"
#include "client/editor/tools.h"
#include "client/ui/field.h"

enum { TREE_LINE_HEIGHT = 22 };

static void show_tabs(Editor *editor, Ui *ui, Rect rect) {
    static const char *const labels[TAB_COUNT] = {"Track", "Car", "Graphics"};
    int tab = (int)editor->tab;
    if (!ui_tabs(ui, rect, labels, TAB_COUNT, &tab) || editor->drag.active)
        return;
    bool reframes = !editor->preview.race && (tab == TAB_CAR || editor->tab == TAB_CAR);
    editor_set_tab(editor, (Tab)tab);
    editor->unframed = reframes;
}

static void show_search(Editor *editor, Ui *ui, Rect rect) {
    Tree *tree = &editor->tree;
    UiEdit edit = ui_field(ui, rect, "##search", tree->search,
                           (UiField){"Search", LIMIT_NAME_CHARS, .edit_now = editor->search_now});
    editor->search_now = false;
    if (edit.changed)
        tree_search(tree, edit.text);
    tree_update(tree, editor_scene(editor), editor_document(editor)->revision);
    if (edit.entered && tree->search[0] && tree->lines.count > 1) {
        Entity *exact = scene_find(editor_scene(editor), tree->search);
        editor_select(editor, exact ? exact : tree->lines.items[1].entity, NULL);
    }
}

static void show_heading(Editor *editor, Ui *ui, Rect rect, const TreeLine *line,
                         UiResponse response) {
    Colour colour = type_colour(editor_scene(editor), line->type);
    paint_chevron(ui->painter, rect_centre(rect_cut_left(&rect, 16, GAP)),
                  line->folded ? (Vec2){1, 0} : (Vec2){0, 1}, 9, COLOUR_MUTED);
    paint_textf(ui->painter, rect_inset(rect, GAP, 0),
                (TextStyle){FACE_BODY, 14, COLOUR_MUTED, ALIGN_RIGHT}, "%d", line->count);
    paint_text(ui->painter, rect, (TextStyle){FACE_TITLE, 15, colour}, line->type->name);
    if (response.hovered)
        editor->hint = line->type->help;
    if (response.activated)
        tree_fold(&editor->tree, editor_scene(editor), line->type, !line->folded);
}

static void show_entity(Editor *editor, Ui *ui, Rect rect, Entity *entity, UiResponse response) {
    bool selected = entity == editor->selected;
    if (selected)
        paint_rect(ui->painter, rect, COLOUR_ACCENT);
    Colour ink = selected ? COLOUR_INK : entity->owner ? COLOUR_MUTED : COLOUR_TEXT;
    rect = rect_inset(rect, GAP, 0);
    rect_cut_left(&rect, 16, 0);
    if (entity->source)
        rect.width -=
            GAP + paint_text(ui->painter, rect,
                             (TextStyle){FACE_BODY, 13, colour_fade(ink, 0.6f), ALIGN_RIGHT},
                             "clone");
    paint_text(ui->painter, rect, (TextStyle){selected ? FACE_BOLD : FACE_BODY, 16, ink},
               entity->name);
    if (response.activated)
        editor_select(editor, entity, NULL);
    if (response.held && selected && ui->mouse.clicks == 2)
        flight_frame(editor);
}

static void step_selection(Editor *editor, int step) {
    const Tree *tree = &editor->tree;
    int at = tree_find(tree, editor->selected) + step;
    while (at >= 0 && at < tree->lines.count && !tree->lines.items[at].entity)
        at += step;
    if (at >= 0 && at < tree->lines.count)
        editor_select(editor, tree->lines.items[at].entity, NULL);
}

static void show_tree(Editor *editor, Ui *ui, Rect area) {
    Tree *tree = &editor->tree;
    if (editor->reveal && editor->selected) {
        tree_fold(tree, editor_scene(editor), editor->selected->type, false);
        tree_update(tree, editor_scene(editor), editor_document(editor)->revision);
    }
    if (!tree->lines.count)
        paint_text(ui->painter, rect_cut_top(&area, 40, 0), text_aligned(STYLE_NOTE, ALIGN_CENTRE),
                   "Nothing matches");
    UiList list = ui_list_begin(ui, area, "tree", tree->lines.count, TREE_LINE_HEIGHT);
    int revealed = editor->reveal ? tree_find(tree, editor->selected) : -1;
    editor->reveal = false;
    for (int i = list.first; i < list.end; i++) {
        const TreeLine *line = &tree->lines.items[i];
        Rect rect = ui_list_row(ui, &list, i);
        UiResponse response = ui_point(ui, ui_id(ui, "line"), rect);
        if (response.hovered)
            paint_rect(ui->painter, rect, COLOUR_RAISED);
        if (line->entity)
            show_entity(editor, ui, rect, line->entity, response);
        else
            show_heading(editor, ui, rect, line, response);
    }
    ui_list_end(ui, &list);
    if (revealed >= 0)
        *list.scroll = clampf(*list.scroll, (float)(revealed + 1) * list.pitch - area.height,
                              (float)(revealed - 1) * list.pitch);
    if (ui_interact(ui, ui_id(ui, "tree lines"), area).focused) {
        int step = ui_take(ui, UI_DOWN) - ui_take(ui, UI_UP);
        if (step)
            step_selection(editor, step);
    }
}

void tree_panel_show(Editor *editor, Ui *ui, Rect area) {
    paint_rect(ui->painter, area, COLOUR_SIDE);
    area = rect_inset(area, MARGIN, GAP);
    show_tabs(editor, ui, rect_cut_top(&area, BAR_HEIGHT, MARGIN));
    command_buttons(editor, ui, rect_cut_bottom(&area, BAR_HEIGHT, MARGIN),
                    (Command[]){DO_ADD, DO_ADD_FILE}, 2);
    show_search(editor, ui, rect_cut_top(&area, BAR_HEIGHT, MARGIN));
    show_tree(editor, ui, area);
}
