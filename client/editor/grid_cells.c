#include "client/editor/grid_cells.h"

#include <string.h>

#include "client/ui/field.h"
#include "client/ui/property_row.h"
#include "common/base/text.h"
#include "common/scene/edit.h"

#define DRAG_THRESHOLD 4.0f
#define SHORT_RANGE 1000.0

typedef struct {
    char text[160];
} Label;

static Label label_of(const Cell *cell, const char *part, int index) {
    Label label;
    snprintf(label.text, sizeof label.text, "##%s%s%d", cell->path, part, index);
    return label;
}

static void *member_of(const Cell *cell) {
    return cell_values(cell) + cell->slot.property->offset;
}

static void take_text(const Cell *cell, const Property *property, void *values, const char *text) {
    cell->result->changed = property_parse(
        property, values, text, false, scene_arena(cell->subject->scene), &cell->result->refusal);
}

bool cell_icon(const Cell *cell, Rect rect, Icon icon, int item) {
    static const char *const names[] = {" add", " remove", " revert", " more"};
    Painter *painter = cell->ui->painter;
    UiResponse response =
        ui_interact(cell->ui, ui_id(cell->ui, label_of(cell, names[icon], item).text), rect);
    if (response.focused || icon == ICON_MORE)
        paint_rect(painter, rect, response.focused ? COLOUR_ACCENT : COLOUR_RAISED);
    Colour ink = response.focused      ? COLOUR_INK
                 : icon == ICON_REVERT ? COLOUR_CHANGED
                                       : COLOUR_MUTED;
    Vec2 centre = rect_centre(rect), arm = icon == ICON_ADD ? (Vec2){5.5f, 0} : (Vec2){4, 4};
    if (icon == ICON_REVERT) {
        paint_arc(painter, centre, 5, -0.3f, 4.4f, 1.8f, ink);
        paint_chevron(painter, (Vec2){centre.x - 2, centre.y - 5}, (Vec2){-1, 0}, 7, ink);
    } else if (icon == ICON_MORE) {
        for (int i = -1; i <= 1; i++)
            paint_disc(painter, (Vec2){centre.x + 5 * (float)i, centre.y}, 1.5f, ink);
    } else {
        for (int i = 0; i < 2; i++, arm = vec2_left(arm))
            paint_line(painter, vec2_sub(centre, arm), vec2_add(centre, arm), 1.8f, ink);
    }
    return response.activated;
}

static bool has_short_range(const Property *property) {
    return property->max > property->min && property->max - property->min <= SHORT_RANGE;
}

/* For each unit that the mouse moves: a power of ten, so that the results read well. */
static double drag_step(const Property *property, float value) {
    double step = has_short_range(property) ? (property->max - property->min) / 100
                  : property->columns > 1   ? (property->unit ? 0.1 : 0.01)
                                            : fmax(fabsf(value) / 50, 0.01);
    if (property->kind == PROPERTY_INT)
        return fmax(step / 4, 0.04);
    return pow(10, floor(log10(step) + 1e-6));
}

/* Whether it is being dragged, and then the value that this asks for. */
static bool drag_number(const Cell *cell, Rect rect, UiId id, float now, double *wanted) {
    Grid *grid = cell->grid;
    UiMouse *mouse = &cell->ui->mouse;
    bool held = cell->ui->editor.id != id && ui_point(cell->ui, id, rect).held;
    if (!held && grid->dragged != id)
        return false;
    if (grid->dragged != id) {
        grid->dragged = id;
        grid->drag_x = mouse->position.x;
        grid->drag_value = now;
        grid->has_moved = false;
    }
    float moved = mouse->position.x - grid->drag_x;
    grid->has_moved |= fabsf(moved) > DRAG_THRESHOLD;
    if (!held)
        grid->dragged = 0;
    if (!held && grid->has_moved)
        mouse->released = 0; /* the end of a drag is no click */
    const Property *property = cell->slot.property;
    double step = drag_step(property, grid->drag_value);
    double grain = property->kind == PROPERTY_INT ? 1 : step;
    *wanted =
        property_clamp(property, round((grid->drag_value + moved * step) / grain) * grain + 0.0);
    return grid->has_moved;
}

static void number_cell(const Cell *cell, Rect rect, int column) {
    Property one = *cell->slot.property;
    one.offset += (size_t)column * sizeof(float);
    one.columns = 1;
    void *member = cell_values(cell) + one.offset;
    bool whole = one.kind == PROPERTY_INT;
    float now = whole ? (float)*(int *)member : *(float *)member;
    Label label = label_of(cell, ":", column);
    double wanted;
    if (drag_number(cell, rect, ui_id(cell->ui, label.text), now, &wanted) &&
        (float)wanted != now) {
        if (whole)
            *(int *)member = (int)wanted;
        else
            *(float *)member = (float)wanted;
        cell->result->changed = cell->result->dragging = true;
    }
    Buffer text = {0};
    property_format(&one, cell_values(cell), 0, &text);
    UiEdit edit = ui_field(cell->ui, rect, label.text, buffer_text(&text), (UiField){0});
    /* Several numbers typed into one cell are for the whole vector. */
    if (edit.committed && strcmp(edit.text, buffer_text(&text)) != 0)
        take_text(cell, strchr(edit.text, ' ') ? cell->slot.property : &one, cell_values(cell),
                  edit.text);
    buffer_free(&text);
    if (has_short_range(&one) && cell->slot.property->columns <= 1 && !edit.editing) {
        Rect bar = rect_cut_bottom(&rect, 2, 0);
        bar.width *= (float)((now - one.min) / (one.max - one.min));
        paint_rect(cell->ui->painter, bar, edit.focused ? COLOUR_INK : COLOUR_MUTED);
    }
}

static TextStyle value_style(Colour ink) {
    return (TextStyle){FACE_BOLD, 16, ink};
}

static void choice_cell(const Cell *cell, Rect rect, const char *text) {
    UiRow row = ui_row(cell->ui, rect, label_of(cell, ":", 0).text);
    paint_chevron(cell->ui->painter, rect_centre(rect_cut_right(&row.rest, 10, GAP)), (Vec2){0, 1},
                  9, row.ink);
    paint_text(cell->ui->painter, row.rest, value_style(colour_fade(row.ink, text[0] ? 1 : 0.5f)),
               text[0] ? text : "none");
    if (row.response.activated)
        cell->result->choose = cell->slot;
}

/* A long path is known by its end, so that is what shows. */
static void path_cell(const Cell *cell, Rect rect, const char *path) {
    if (cell_icon(cell, rect_cut_right(&rect, rect.height, 2), ICON_MORE, 0))
        cell->result->choose = cell->slot;
    Label label = label_of(cell, ":", 0);
    UiId id = ui_id(cell->ui, label.text);
    bool in_use = cell->ui->editor.id == id || ui_is_focused(cell->ui, id);
    UiEdit edit = ui_field(cell->ui, rect, label.text, in_use ? path : path_name(path),
                           (UiField){.placeholder = "none"});
    if (edit.committed && strcmp(edit.text, path) != 0)
        take_text(cell, cell->slot.property, cell_values(cell), edit.text);
}

static void plain_cell(const Cell *cell, Rect rect) {
    Error error;
    UiPropertyEdit edit =
        ui_property(cell->ui, rect, label_of(cell, ":", 0).text, cell->slot.property,
                    cell_values(cell), scene_arena(cell->subject->scene), &error);
    cell->result->changed |= edit.changed;
    if (edit.refused)
        cell->result->refusal = error;
}

static bool colour_cell(const Cell *cell, Rect rect) {
    Rect swatch = rect_cut_left(&rect, 44, 2);
    UiResponse response =
        ui_interact(cell->ui, ui_id(cell->ui, label_of(cell, " swatch", 0).text), swatch);
    paint_rect(cell->ui->painter, swatch, colour_from_vector(*(Vec3 *)member_of(cell)));
    paint_outline(cell->ui->painter, swatch, response.focused ? 2 : 1,
                  response.focused ? COLOUR_ACCENT : COLOUR_RULE);
    plain_cell(cell, rect);
    return response.activated;
}

bool cell_value(const Cell *cell, Rect rect) {
    const Property *property = cell->slot.property;
    if (property->kind == PROPERTY_COLOR && !property->read_only)
        return colour_cell(cell, rect);
    Buffer text = {0};
    if (property->read_only && property->kind == PROPERTY_FLOAT && property->columns <= 1)
        buffer_printf(&text, "%.1f", *(float *)member_of(cell));
    else
        property_format(property, cell_values(cell), 0, &text);
    if (property->read_only) {
        paint_text(cell->ui->painter, rect_inset(rect, 8, 0), value_style(COLOUR_MUTED),
                   buffer_text(&text));
    } else if (property->kind == PROPERTY_INT || property->kind == PROPERTY_FLOAT) {
        for (int left = maxi(property->columns, 1), column = 0; left > 0; left--)
            number_cell(cell, rect_cut_left(&rect, (rect.width + 2) / (float)left - 2, 2),
                        column++);
    } else if (property->kind == PROPERTY_ENUM || property->kind == PROPERTY_REFERENCE) {
        choice_cell(cell, rect, buffer_text(&text));
    } else if (property->kind == PROPERTY_PATH) {
        path_cell(cell, rect, buffer_text(&text));
    } else {
        plain_cell(cell, rect);
    }
    buffer_free(&text);
    return false;
}

static Vec3 rgb_from_hsv(Vec3 hsv) {
    float rgb[3];
    for (int i = 0; i < 3; i++) {
        float k = fmodf((float)(5 - 2 * i) + 6 * hsv.x, 6);
        rgb[i] = roundf(255 * hsv.z * (1 - hsv.y * clampf(minf(k, 4 - k), 0, 1))) / 255;
    }
    return (Vec3){rgb[0], rgb[1], rgb[2]};
}

static Vec3 hsv_from_rgb(Vec3 c) {
    float most = maxf(c.x, maxf(c.y, c.z)), span = most - minf(c.x, minf(c.y, c.z));
    if (span == 0)
        return (Vec3){0, 0, most};
    float sixths = most == c.x   ? (c.y - c.z) / span + 6
                   : most == c.y ? (c.z - c.x) / span + 2
                                 : (c.x - c.y) / span + 4;
    return (Vec3){fmodf(sixths, 6) / 6, span / most, most};
}

static Vec3 with_channel(Vec3 hsv, int channel, float value) {
    return (Vec3){channel == 0 ? value : hsv.x, channel == 1 ? value : hsv.y,
                  channel == 2 ? value : hsv.z};
}

void cell_colour_bar(const Cell *cell, Rect rect, int channel) {
    enum { PIECES = 6 };
    Grid *grid = cell->grid;
    Vec3 *rgb = member_of(cell);
    Vec3 hsv = vec3_distance(rgb_from_hsv(grid->hsv), *rgb) == 0 ? grid->hsv : hsv_from_rgb(*rgb);
    if (ui_interact(cell->ui, ui_id(cell->ui, label_of(cell, " bar", channel).text), rect).held) {
        hsv = with_channel(hsv, channel,
                           clampf((cell->ui->mouse.position.x - rect.x) / rect.width, 0, 1));
        if (channel == 0) /* or a white or a black would not change at all */
            hsv = (Vec3){hsv.x, hsv.y > 0 ? hsv.y : 0.8f, hsv.z > 0 ? hsv.z : 1};
        grid->hsv = hsv;
        cell->result->changed = cell->result->dragging = vec3_distance(rgb_from_hsv(hsv), *rgb) > 0;
        *rgb = rgb_from_hsv(hsv);
    }
    Vec3 shown = channel == 0 ? (Vec3){0, 0.9f, 1} : hsv;
    Rect bar = rect_inset(rect, 0, 5), rest = bar;
    for (int i = 0; i < PIECES; i++)
        paint_gradient(
            cell->ui->painter, rect_cut_left(&rest, bar.width / PIECES, 0), false,
            colour_from_vector(rgb_from_hsv(with_channel(shown, channel, (float)i / PIECES))),
            colour_from_vector(
                rgb_from_hsv(with_channel(shown, channel, (float)(i + 1) / PIECES))));
    float at = (const float[]){hsv.x, hsv.y, hsv.z}[channel];
    Rect knob = {bar.x + at * bar.width - 3, rect.y + 2, 6, rect.height - 4};
    paint_rect(cell->ui->painter, knob, COLOUR_TEXT);
    paint_outline(cell->ui->painter, knob, 1, COLOUR_INK);
}

/* Lists may be shared, so each change makes a new one: without one item, and with another. */
static void edit_list(TextList *list, int omitted, const char *added, Arena *arena) {
    TextList edited = {arena_alloc(arena, ((size_t)list->count + 1) * sizeof *list->items)};
    for (int i = 0; i < list->count; i++)
        if (i != omitted)
            edited.items[edited.count++] = list->items[i];
    if (added)
        edited.items[edited.count++] = arena_text(arena, added, strlen(added));
    *list = edited;
}

bool grid_put(const GridSubject *subject, PropertySlot slot, const char *text, Error *error) {
    char *values = (char *)subject->values + slot.offset;
    Arena *arena = scene_arena(subject->scene);
    if (!slot.property->list)
        return property_parse(slot.property, values, text, false, arena, error);
    edit_list((TextList *)(values + slot.property->offset), -1, text, arena);
    return true;
}

static float *row_of(const Cell *cell, int item) {
    return ((Rows *)member_of(cell))->numbers + item * maxi(cell->slot.property->columns, 1);
}

static size_t row_size(const Cell *cell) {
    return (size_t)maxi(cell->slot.property->columns, 1) * sizeof(float);
}

static void edit_row(const Cell *cell, Rect rect, int item, const char *text) {
    UiEdit edit = ui_field(cell->ui, rect, label_of(cell, ":", item).text, text, (UiField){0});
    if (!edit.committed || !edit.text[0] || strcmp(edit.text, text) == 0)
        return;
    Property alone = *cell->slot.property;
    alone.offset = 0;
    Rows typed;
    take_text(cell, &alone, &typed, edit.text);
    if (!cell->result->changed)
        return;
    scene_edit_rows(cell->subject->scene, &alone, member_of(cell), 0, 0);
    memcpy(row_of(cell, item), typed.numbers, row_size(cell));
}

void cell_item(const Cell *cell, Rect rect, int item) {
    Buffer text = {0};
    property_format(cell->slot.property, cell_values(cell), item, &text);
    if (cell->slot.property->list)
        paint_text(cell->ui->painter, rect_inset(rect, 8, 0), value_style(COLOUR_TEXT),
                   buffer_text(&text));
    else
        edit_row(cell, rect, item, buffer_text(&text));
    buffer_free(&text);
}

/* A new row carries on from the last two, as the next gear or the next point of a curve would. */
void cell_add_item(const Cell *cell) {
    const Property *property = cell->slot.property;
    if (property->list) {
        cell->result->choose = cell->slot;
        return;
    }
    Rows *rows = member_of(cell);
    int count = rows->count;
    scene_edit_rows(cell->subject->scene, property, rows, count, 1);
    for (int i = 0; i < maxi(property->columns, 1); i++) {
        double last = count ? row_of(cell, count - 1)[i] : 0;
        double next = count > 1 ? last + (last - row_of(cell, count - 2)[i]) / 2 : last;
        row_of(cell, count)[i] = (float)property_clamp(property, round(next * 100) / 100 + 0.0);
    }
    cell->result->changed = true;
}

void cell_remove_item(const Cell *cell, int item) {
    Scene *scene = cell->subject->scene;
    if (cell->slot.property->list)
        edit_list(member_of(cell), item, NULL, scene_arena(scene));
    else
        scene_edit_rows(scene, cell->slot.property, member_of(cell), item, -1);
    cell->result->changed = true;
}
