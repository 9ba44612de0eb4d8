#include "client/editor/grid.h"

#include <string.h>

#include "client/editor/grid_cells.h"
#include "client/ui/property_row.h"

#define LABEL_WIDTH 112.0f
#define INDENT 10.0f
#define ICON_WIDTH 20.0f

enum { MOST_ITEMS_SHOWN = 12 }; /* a longer list starts shut */

typedef enum { LINE_CATEGORY, LINE_SECTION, LINE_VALUE, LINE_ITEM, LINE_COLOUR_BAR } LineKind;

typedef struct {
    LineKind kind;
    PropertySlot slot;
    const char *path;
    int depth, item;
    bool open;
} Line;

typedef struct {
    Grid *grid;
    const GridSubject *subject;
    ARRAY(Line) lines;
    Arena arena;
} Sheet;

static uint64_t fold_key(const Sheet *sheet, const Line *line) {
    uint64_t key = hash_bytes(HASH_START, &sheet->subject->type, sizeof(const EntityType *));
    return hash_bytes(key, line->path, strlen(line->path)) + (line->kind == LINE_CATEGORY);
}

static int find_toggled(const Sheet *sheet, const Line *line) {
    uint64_t key = fold_key(sheet, line);
    for (int i = 0; i < sheet->grid->toggled.count; i++)
        if (sheet->grid->toggled.items[i] == key)
            return i;
    return -1;
}

static void toggle(const Sheet *sheet, const Line *line) {
    Grid *grid = sheet->grid;
    int at = find_toggled(sheet, line);
    if (at < 0)
        *ARRAY_PUSH(grid->toggled) = fold_key(sheet, line);
    else
        grid->toggled.items[at] = grid->toggled.items[--grid->toggled.count];
}

/* Returns whether what comes under it is shown. */
static bool add_line(Sheet *sheet, Line line, LineKind kind, bool starts_open) {
    line.kind = kind;
    line.open = starts_open != (find_toggled(sheet, &line) >= 0);
    *ARRAY_PUSH(sheet->lines) = line;
    return line.open;
}

static void add_items(Sheet *sheet, Line line, LineKind kind, int count) {
    for (int i = 0; i < count; i++)
        *ARRAY_PUSH(sheet->lines) = (Line){kind, line.slot, line.path, line.depth + 1, i};
}

static void add_properties(Sheet *sheet, const EntityType *type, size_t offset, const char *prefix,
                           int depth) {
    bool shown = true;
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", prefix, prefix[0] ? "." : "", property->name);
        Line line = {.slot = {property, offset},
                     .path = arena_text(&sheet->arena, path, strlen(path)),
                     .depth = depth};
        if (property->category)
            shown = add_line(sheet, line, LINE_CATEGORY, true);
        if (!shown)
            continue;
        int count = property_item_count(property, (char *)sheet->subject->values + offset);
        if (property->kind == PROPERTY_NESTED) {
            if (add_line(sheet, line, LINE_SECTION, false))
                add_properties(sheet, property->type, offset + property->offset, line.path,
                               depth + 1);
        } else if (property->list || property->kind == PROPERTY_ROWS) {
            if (add_line(sheet, line, LINE_SECTION, count <= MOST_ITEMS_SHOWN))
                add_items(sheet, line, LINE_ITEM, count);
        } else if (add_line(sheet, line, LINE_VALUE, false)) {
            add_items(sheet, line, LINE_COLOUR_BAR, 3);
        }
    }
}

static void paint_name(const Cell *cell, Rect rect, bool changed) {
    const Property *property = cell->slot.property;
    const char *unit = !property->unit || property->kind == PROPERTY_ROWS ? ""
                       : strcmp(property->unit, "degrees") == 0           ? "°"
                                                                          : property->unit;
    TextStyle unit_style = {FACE_BODY, 13, COLOUR_MUTED, ALIGN_RIGHT};
    rect.width -= paint_text(cell->ui->painter, rect, unit_style, unit) + 2;
    Colour ink = changed ? COLOUR_CHANGED : property->read_only ? COLOUR_MUTED : COLOUR_TEXT;
    paint_text(cell->ui->painter, rect, (TextStyle){changed ? FACE_BOLD : FACE_BODY, 16, ink},
               ui_words(property->name).text);
}

/* Returns whether it was clicked. */
static bool fold_arrow(const Cell *cell, const Line *line, Rect *rect) {
    char label[160];
    snprintf(label, sizeof label, "##%s%s", line->path,
             line->kind == LINE_CATEGORY ? " category" : "");
    UiResponse response = ui_interact(cell->ui, ui_id(cell->ui, label), *rect);
    if (response.focused)
        paint_rect(cell->ui->painter, *rect, COLOUR_RAISED);
    paint_chevron(cell->ui->painter, rect_centre(rect_cut_left(rect, 12, GAP)),
                  line->open ? (Vec2){0, 1} : (Vec2){1, 0}, 9, COLOUR_MUTED);
    return response.activated;
}

static bool show_category(const Cell *cell, const Line *line, Rect rect) {
    bool clicked = fold_arrow(cell, line, &rect);
    float width = paint_text(cell->ui->painter, rect, (TextStyle){FACE_TITLE, 15, COLOUR_ACCENT},
                             line->slot.property->category);
    rect_cut_left(&rect, width, 8);
    paint_rect(cell->ui->painter, rect_centred(rect, rect.width, 1), COLOUR_RULE);
    return clicked;
}

static bool show_section(const Cell *cell, const Line *line, Rect rect, bool changed) {
    const Property *property = line->slot.property;
    if (property->kind != PROPERTY_NESTED) {
        if (cell_icon(cell, rect_cut_right(&rect, ICON_WIDTH, 2), ICON_ADD, 0))
            cell_add_item(cell);
        paint_textf(cell->ui->painter, rect_inset(rect, GAP, 0),
                    (TextStyle){FACE_BODY, 15, COLOUR_MUTED, ALIGN_RIGHT}, "%d",
                    property_item_count(property, cell_values(cell)));
    }
    bool clicked = fold_arrow(cell, line, &rect);
    paint_name(cell, rect, changed);
    return clicked;
}

static void show_item(const Cell *cell, const Line *line, Rect rect, Rect icon) {
    static const char *const channels[] = {"Hue", "Saturation", "Brightness"};
    const TextStyle style = {FACE_BODY, 15, COLOUR_MUTED};
    if (line->kind == LINE_COLOUR_BAR) {
        Rect name = rect_cut_left(&rect, LABEL_WIDTH - INDENT * (float)line->depth, GAP);
        paint_text(cell->ui->painter, name, style, channels[line->item]);
        cell_colour_bar(cell, rect, line->item);
    } else if (line->item < property_item_count(line->slot.property, cell_values(cell))) {
        paint_textf(cell->ui->painter, rect_cut_left(&rect, 34, GAP), style, "%d", line->item + 1);
        cell_item(cell, rect, line->item);
        if (cell_icon(cell, icon, ICON_REMOVE, line->item))
            cell_remove_item(cell, line->item);
    }
}

/* Returns whether what comes under it is to be opened or shut. */
static bool show_line(const Cell *cell, const Line *line, Rect rect) {
    const Property *property = line->slot.property;
    rect_cut_left(&rect, INDENT * (float)line->depth, 0);
    if (line->kind == LINE_CATEGORY)
        return show_category(cell, line, rect);
    Rect icon = rect_cut_right(&rect, ICON_WIDTH, 2);
    if (line->kind == LINE_ITEM || line->kind == LINE_COLOUR_BAR) {
        show_item(cell, line, rect, icon);
        return false;
    }
    const char *base =
        cell->subject->base ? (const char *)cell->subject->base + line->slot.offset : NULL;
    bool changed =
        base && !property->read_only && !property_equal(property, cell_values(cell), base);
    bool clicked;
    if (line->kind == LINE_SECTION) {
        clicked = show_section(cell, line, rect, changed);
    } else {
        float width = LABEL_WIDTH - INDENT * (float)line->depth -
                      (property->columns > 2 && strlen(property->name) < 10 ? 24 : 0);
        paint_name(cell, rect_cut_left(&rect, width, GAP), changed);
        clicked = cell_value(cell, rect);
    }
    if (changed && cell_icon(cell, icon, ICON_REVERT, 0)) {
        property_copy(property, cell_values(cell), base);
        cell->result->changed = true;
    }
    return clicked;
}

GridResult grid_show(Grid *grid, Ui *ui, Rect area, const GridSubject *subject) {
    Sheet sheet = {grid, subject};
    GridResult result = {0};
    add_properties(&sheet, subject->type, 0, "", 0);
    UiList list = ui_list_begin(ui, area, subject->type->name, sheet.lines.count, GRID_LINE_HEIGHT);
    for (int i = list.first; i < list.end; i++) {
        const Line *line = &sheet.lines.items[i];
        Rect rect = ui_list_row(ui, &list, i);
        ui->scope = list.outer_scope; /* a widget keeps its name when lines above it fold */
        if (rect_contains(rect_intersect(rect, area), ui->mouse.position) &&
            line->kind != LINE_CATEGORY)
            result.pointed = line->slot.property;
        if (show_line(&(Cell){grid, ui, subject, &result, line->slot, line->path}, line, rect))
            toggle(&sheet, line);
    }
    ui_list_end(ui, &list);
    free(sheet.lines.items);
    arena_free(&sheet.arena);
    return result;
}

void grid_free(Grid *grid) {
    free(grid->toggled.items);
}
