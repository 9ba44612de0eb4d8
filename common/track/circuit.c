#include "common/track/circuit.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/track/sheet.h"

#define EARTH_RADIUS_M 6371000.0
#define FAR_FROM_ORIGIN_M 15000.0 /* farther out, floats are too coarse to drive on */

typedef enum { X, Y, RIGHT, LEFT, Z, BANKING, WIDTH, LATITUDE, LONGITUDE, ROLE_COUNT } Role;

/* A heading that holds one of the words names the role. The first match counts, so that "width
 * left" is not the whole width. */
static const struct {
    Role role;
    const char *words;
} headings[] = {
    {RIGHT, " right "},
    {LEFT, " left "},
    {BANKING, " bank banking camber "},
    {Z, " z height elevation ele altitude alt "},
    {WIDTH, " width "},
    {LATITUDE, " lat latitude "},
    {LONGITUDE, " lon lng long longitude "},
    {X, " x east easting "},
    {Y, " y north northing "},
};

static const struct {
    const char *words;
    double factor;
} units[] = {{" ft feet ", 0.3048},
             {" km ", 1000},
             {" cm ", 0.01},
             {" mm ", 0.001},
             {" rad radians ", 180 / 3.14159265358979}};

typedef struct {
    int columns[ROLE_COUNT]; /* -1 where there is none */
    double factors[ROLE_COUNT];
    int first_row;
} Layout;

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* Whether a word of the heading, in any letter case, is among `words`. */
static bool has_word(const char *heading, const char *words) {
    while (*heading) {
        char word[16] = " ";
        size_t length = 1;
        for (; is_letter(*heading); heading++) {
            if (length + 2 < sizeof word)
                word[length++] = (char)(*heading | 0x20);
            if (*heading >= 'a' && heading[1] >= 'A' && heading[1] <= 'Z') { /* camelCase */
                heading++;
                break;
            }
        }
        word[length] = ' ';
        if (length > 1 && strstr(words, word))
            return true;
        heading += length == 1;
    }
    return false;
}

static Layout empty_layout(int first_row) {
    Layout layout = {.first_row = first_row};
    for (int role = 0; role < ROLE_COUNT; role++) {
        layout.columns[role] = -1;
        layout.factors[role] = 1;
    }
    return layout;
}

static void read_unit(Layout *layout, Role role, const char *text) {
    for (int unit = 0; unit < COUNT_OF(units); unit++)
        if (has_word(text, units[unit].words))
            layout->factors[role] = units[unit].factor;
}

static bool has_digits(const Sheet *sheet, int row, int first_column) {
    for (int column = first_column; column < sheet->rows.items[row].cells; column++)
        if (strpbrk(sheet_cell(sheet, row, column), "0123456789"))
            return true;
    return false;
}

/* Units are in the headings, or in a row of their own below. */
static Layout read_headings(const Sheet *sheet, int row) {
    bool has_units_row = row + 1 < sheet->rows.count && !has_digits(sheet, row + 1, 0);
    Layout layout = empty_layout(row + 1 + has_units_row);
    for (int column = 0; column < sheet->rows.items[row].cells; column++) {
        const char *heading = sheet_cell(sheet, row, column);
        int match = 0;
        while (match < COUNT_OF(headings) && !has_word(heading, headings[match].words))
            match++;
        if (match == COUNT_OF(headings) || layout.columns[headings[match].role] >= 0)
            continue;
        layout.columns[headings[match].role] = column;
        read_unit(&layout, headings[match].role, heading);
        if (has_units_row)
            read_unit(&layout, headings[match].role, sheet_cell(sheet, row + 1, column));
    }
    return layout;
}

static bool has_pair(const Layout *layout, Role a, Role b) {
    return layout->columns[a] >= 0 && layout->columns[b] >= 0;
}

static bool is_all_numbers(const Sheet *sheet, int row) {
    double value;
    for (int column = 0; column < sheet->rows.items[row].cells; column++)
        if (!sheet_is_number(sheet, row, column, &value))
            return false;
    return sheet->rows.items[row].cells >= 2;
}

/* Titles may come before the headings. With no headings, the columns are in the order of Role. */
static bool find_layout(const Sheet *sheet, Layout *layout, Error *error) {
    for (int row = 0; row < sheet->rows.count; row++) {
        if (is_all_numbers(sheet, row)) {
            int cells = sheet->rows.items[row].cells;
            bool headed = row > 0 && sheet->rows.items[row - 1].cells == cells;
            if (headed || cells == 3 || cells > BANKING + 1)
                return error_set(error,
                                 "line %d: cannot tell what these %d columns are; head them x_m, "
                                 "y_m, w_tr_right_m, w_tr_left_m, z_m, banking_deg",
                                 sheet->rows.items[row - headed].line, cells);
            *layout = empty_layout(row);
            for (int column = 0; column < cells; column++)
                layout->columns[column] = column;
            return true;
        }
        *layout = read_headings(sheet, row);
        if (has_pair(layout, X, Y) || has_pair(layout, LATITUDE, LONGITUDE))
            return true;
    }
    return error_set(error, "not a circuit: it has no columns of x and y");
}

static bool read_row(const Sheet *sheet, const Layout *layout, int row, double values[ROLE_COUNT],
                     Error *error) {
    int line = sheet->rows.items[row].line;
    for (int role = 0; role < ROLE_COUNT; role++) {
        values[role] = 0;
        if (layout->columns[role] < 0)
            continue;
        if (!sheet_number(sheet, row, layout->columns[role], &values[role], error))
            return false;
        values[role] *= layout->factors[role];
        if (fabs(values[role]) > 1e8)
            return error_set(error, "line %d: %g is out of range", line, values[role]);
        if ((role == LEFT || role == RIGHT || role == WIDTH) && values[role] <= 0)
            return error_set(error, "line %d: a width must be more than 0", line);
    }
    if (fabs(values[LATITUDE]) > 90 || fabs(values[LONGITUDE]) > 360)
        return error_set(error, "line %d: not a latitude and longitude in degrees", line);
    return true;
}

static TrackPoint make_point(const Layout *layout, const double *values, const double *first) {
    double x = values[X], y = values[Y];
    if (!has_pair(layout, X, Y)) {
        double degree_m = EARTH_RADIUS_M * DEGREE;
        x = (values[LONGITUDE] - first[LONGITUDE]) * degree_m *
            det_cos((float)first[LATITUDE] * DEGREE);
        y = (values[LATITUDE] - first[LATITUDE]) * degree_m;
    } else if (fabs(first[X]) > FAR_FROM_ORIGIN_M || fabs(first[Y]) > FAR_FROM_ORIGIN_M) {
        x -= 1000.0 * (int)(first[X] / 1000);
        y -= 1000.0 * (int)(first[Y] / 1000);
    }
    return (TrackPoint){.position = {(float)x, (float)y, (float)values[Z]},
                        .banking_deg = (float)values[BANKING],
                        .left_m = (float)(values[LEFT] > 0 ? values[LEFT] : values[WIDTH] / 2),
                        .right_m = (float)(values[RIGHT] > 0 ? values[RIGHT] : values[WIDTH] / 2)};
}

static Vec2 between(const TrackPoint *from, const TrackPoint *to) {
    return vec3_xy(vec3_sub(to->position, from->position));
}

/* A trace often runs on past its start. Returns how many points make the first lap. */
static int first_lap(const TrackPoint *points, int count) {
    int ahead = 0;
    while (ahead + 1 < count && vec2_length(between(points, &points[ahead])) < 10)
        ahead++;
    Vec2 heading = vec2_normalize(between(points, &points[ahead]));
    bool has_left = false;
    for (int i = ahead + 1; i < count; i++) {
        Vec2 before = between(points, &points[i - 1]), after = between(points, &points[i]);
        float behind = vec2_dot(heading, before), past = vec2_dot(heading, after);
        has_left = has_left || vec2_length(before) > 40;
        if (!has_left || behind >= 0 || past < 0)
            continue;
        /* A road that only crosses the start passes it sideways. */
        Vec2 passing = vec2_normalize(between(&points[maxi(i - ahead, 0)], &points[i]));
        if (vec2_length(vec2_lerp(before, after, behind / (behind - past))) < 5 &&
            vec2_dot(heading, passing) > 0.9f)
            return i;
    }
    return count;
}

static bool check_closed(const TrackPoint *points, int count, Error *error) {
    float longest_m = 0;
    for (int i = 1; i < count; i++)
        longest_m = maxf(longest_m, vec2_length(between(&points[i - 1], &points[i])));
    float gap_m = vec2_length(between(&points[count - 1], points));
    if (gap_m > maxf(40, 2 * longest_m))
        return error_set(error, "the line is open: its last point is %.0f m from its first", gap_m);
    return true;
}

/* A spreadsheet's errors, such as #REF!, start with the same mark. */
static bool is_comment(const Sheet *sheet, int row) {
    const char *cell = sheet_cell(sheet, row, 0);
    return cell[0] == '#' && (cell[1] < 'A' || cell[1] > 'Z' || !has_digits(sheet, row, 1));
}

static bool read_points(const Sheet *sheet, Rows *rows, Arena *arena, Error *error) {
    Layout layout;
    if (!find_layout(sheet, &layout, error))
        return false;
    if ((layout.columns[LEFT] < 0) != (layout.columns[RIGHT] < 0))
        return error_set(error,
                         "there is a width for only one side of the road; give both, or none");
    TrackPoint *points = arena_alloc(arena, (size_t)sheet->rows.count * sizeof(TrackPoint));
    double first[ROLE_COUNT] = {0}, values[ROLE_COUNT];
    int count = 0;
    for (int row = layout.first_row; row < sheet->rows.count; row++) {
        if (is_comment(sheet, row))
            continue;
        if (!read_row(sheet, &layout, row, values, error))
            return false;
        if (!count)
            memcpy(first, values, sizeof first);
        points[count++] = make_point(&layout, values, first);
    }
    if (count < 3 || count > LIMIT_TRACK_POINTS)
        return error_set(error, "a circuit has from 3 to %d points, and this has %d",
                         LIMIT_TRACK_POINTS, count);
    *rows = (Rows){(float *)points, first_lap(points, count)};
    return rows->count < count || check_closed(points, count, error);
}

static bool parse_points(Bytes file, Rows *points, Arena *arena, Error *error) {
    enum { TITLE_ROWS = 100 };
    Sheet sheet = {0};
    bool ok = sheet_parse(&sheet, file, LIMIT_TRACK_POINTS + TITLE_ROWS, error);
    if (!ok && sheet.rows.count > LIMIT_TRACK_POINTS)
        error_format(error, "more than the limit of %d points", LIMIT_TRACK_POINTS);
    ok = ok && read_points(&sheet, points, arena, error);
    sheet_free(&sheet);
    return ok;
}

bool circuit_read(const char *path, Rows *points, Arena *arena, Error *error) {
    Buffer file = {0};
    bool ok = file_read_text(path, SHEET_MAX_BYTES, &file, error) &&
              (parse_points(buffer_bytes(&file), points, arena, error) ||
               error_prefix(error, "%s", path));
    buffer_free(&file);
    return ok;
}

Entity *circuit_import(Scene *scene, const char *path, Error *error) {
    Rows points;
    if (!circuit_read(path, &points, scene_arena(scene), error))
        return NULL;
    char name[NAME_BYTES];
    text_clean(name, sizeof name, path_stem(path).text, LIMIT_NAME_CHARS);
    bool usable = name[0] && !scene_find(scene, name);
    Entity *entity = scene_add(scene, &track_type, usable ? name : NULL, NULL, error);
    if (entity)
        ((TrackSpec *)entity->values)->points = points;
    return entity;
}
