#include "client/editor/course.h"

#include <string.h>

#include "common/scene/edit.h"
#include "common/track/circuit.h"

#define CAMERA_HEIGHT_M 6.0f
#define CLOSE_SPACING_M 25.0f
#define CLOSE_REACH_M 100.0f

enum { LEAST_POINTS = 3 };

static const Property point_properties[] = {
    {"Position", PROPERTY_FLOAT, offsetof(TrackPoint, position), "0 0 0", "East, north and height",
     .unit = "m", .min = -30000, .max = 30000, .columns = 3},
    {"Radius", PROPERTY_FLOAT, offsetof(TrackPoint, radius_m), "0",
     "At 0 the road passes through the point; otherwise it is a corner, rounded off", .unit = "m",
     .max = 5000},
    {"Banking", PROPERTY_FLOAT, offsetof(TrackPoint, banking_deg), "0",
     "Above 0 raises the right side, as for a left turn", .unit = "degrees", .min = -40, .max = 40},
    {"LeftWidth", PROPERTY_FLOAT, offsetof(TrackPoint, left_m), "6",
     "From the centre line to the left edge", .unit = "m", .min = 0.5, .max = 100},
    {"RightWidth", PROPERTY_FLOAT, offsetof(TrackPoint, right_m), "6",
     "From the centre line to the right edge", .unit = "m", .min = 0.5, .max = 100},
};

const EntityType course_point_type = {"Point", "A point of the centre line",
                                      ENTITY_TABLE(TrackPoint, point_properties)};

static const Property *course_property(MarkKind kind) {
    static const char *const names[] = {"Point", "Checkpoint", "TvCamera"};
    Error error;
    return property_find(&track_type, names[kind], &error);
}

static Rows *rows_of(const Course *course, MarkKind kind) {
    return (Rows *)((char *)course->spec + course_property(kind)->offset);
}

static float tidy(float metres) {
    return (float)(round(metres * 100.0) / 100 + 0.0);
}

static Vec3 tidy_vector(Vec3 v) {
    float most = (float)course_property(MARK_POINT)->max;
    return (Vec3){tidy(clampf(v.x, -most, most)), tidy(clampf(v.y, -most, most)),
                  tidy(clampf(v.z, -most, most))};
}

int course_count(const Course *course, MarkKind kind) {
    int count = rows_of(course, kind)->count;
    if (kind == MARK_CHECKPOINT)
        return count ? count + 1 : course->track->gate_count;
    return kind == MARK_CAMERA && !count ? course->track->camera_count : count;
}

/* How far the start line has moved since the track was built. */
static float start_shift(const Course *course) {
    return course->spec->start_m - course->built_start_m;
}

/* Along the lap as it was built. */
static float checkpoint_distance(const Course *course, int index) {
    const Rows *rows = &course->spec->checkpoints;
    if (index == 0)
        return start_shift(course);
    return rows->count ? rows->numbers[index - 1] + start_shift(course)
                       : course->track->gates[index].distance_m;
}

static Vec3 raised_by_terrain(const Course *course, Vec3 position, float sign) {
    position.z += sign * terrain_height(&course->track->terrain, vec3_xy(position));
    return position;
}

Vec3 course_position(const Course *course, MarkKind kind, int index) {
    const Rows *cameras = &course->spec->cameras;
    if (kind == MARK_POINT)
        return course_point(course, index).position;
    if (kind == MARK_CHECKPOINT)
        return track_point(course->track, checkpoint_distance(course, index), 0);
    return cameras->count ? raised_by_terrain(course, ((const Vec3 *)cameras->numbers)[index], 1)
                          : course->track->cameras[index].position;
}

static int wrap_point(const Course *course, int index) {
    int count = course->spec->points.count;
    return (index % count + count) % count;
}

TrackPoint course_point(const Course *course, int index) {
    TrackPoint point =
        ((const TrackPoint *)course->spec->points.numbers)[wrap_point(course, index)];
    point.left_m = point.left_m > 0 ? point.left_m : course->spec->width_m / 2;
    point.right_m = point.right_m > 0 ? point.right_m : course->spec->width_m / 2;
    return point;
}

static Vec2 step_after(const Course *course, int index) {
    return vec3_xy(
        vec3_sub(course_point(course, index + 1).position, course_point(course, index).position));
}

Vec3 course_left(const Course *course, int index) {
    Vec2 ahead = vec2_add(vec2_normalize(step_after(course, index - 1)),
                          vec2_normalize(step_after(course, index)));
    return vec3_from_xy(vec2_left(vec2_normalize(ahead)), 0);
}

/* Columns that do not change keep their exact values, and a width of 0 its meaning. */
static void shift_point(TrackPoint *point, const TrackPoint *from, const TrackPoint *change,
                        float share) {
    for (int i = 0; i < COUNT_OF(point_properties); i++) {
        const Property *property = &point_properties[i];
        for (int column = 0; column < maxi(property->columns, 1); column++) {
            size_t at = property->offset / sizeof(float) + (size_t)column;
            float by = share * ((const float *)change)[at];
            if (by != 0)
                ((float *)point)[at] =
                    (float)property_clamp(property, tidy(((const float *)from)[at] + by));
        }
    }
}

void course_set_point(const Course *course, int index, TrackPoint wanted, float reach_m) {
    TrackSpec spec = *course->spec;
    Course before = {.spec = &spec};
    TrackPoint old = course_point(course, index);
    TrackPoint change = {vec3_sub(wanted.position, old.position), 0,
                         wanted.banking_deg - old.banking_deg, wanted.left_m - old.left_m,
                         wanted.right_m - old.right_m};
    TrackPoint *points = (TrackPoint *)document_own_rows(
        course->document, course_property(MARK_POINT), &course->spec->points);
    for (int way = -1; way <= 1; way += 2) {
        float along_m = 0;
        for (int apart = 1; 2 * apart < spec.points.count; apart++) {
            int other = wrap_point(course, index + way * apart);
            along_m += vec2_length(step_after(&before, way > 0 ? other - 1 : other));
            if (along_m >= reach_m)
                break;
            TrackPoint from = course_point(&before, other);
            shift_point(&points[other], &from, &change, smoothstepf(reach_m, 0, along_m));
        }
    }
    change.radius_m = wanted.radius_m - old.radius_m;
    shift_point(&points[index], &old, &change, 1);
}

float course_usual_reach(const TrackSpec *spec) {
    const Course course = {.spec = (TrackSpec *)spec};
    float length_m = 0;
    for (int i = 0; i < spec->points.count; i++)
        length_m += vec2_length(step_after(&course, i));
    return length_m < CLOSE_SPACING_M * (float)spec->points.count ? CLOSE_REACH_M : 0;
}

/* The rows of checkpoints or cameras, for writing, filled in from the track if there are none. */
static Rows *own_marks(const Course *course, MarkKind kind) {
    const Property *property = course_property(kind);
    Rows *rows = rows_of(course, kind);
    document_touch(course->document);
    if (rows->count) {
        scene_edit_rows(course->document->scene, property, rows, 0, 0);
        return rows;
    }
    int count = course_count(course, kind) - (kind == MARK_CHECKPOINT);
    float *numbers = arena_alloc(scene_arena(course->document->scene),
                                 (size_t)(count * property->columns) * sizeof(float));
    for (int i = 0; i < count; i++) {
        if (kind == MARK_CHECKPOINT)
            numbers[i] = roundf(checkpoint_distance(course, i + 1));
        else
            ((Vec3 *)numbers)[i] =
                tidy_vector(raised_by_terrain(course, course_position(course, kind, i), -1));
    }
    *rows = (Rows){numbers, count};
    return rows;
}

static float distance_from_start(const Course *course, Vec3 position) {
    float distance_m = track_locate(course->track, position, TRACK_NO_HINT).distance_m;
    return roundf(track_wrap(course->track, distance_m - start_shift(course)));
}

static void move_start(const Course *course, float by_m) {
    TrackSpec *spec = course->spec;
    spec->start_m = roundf(track_gap(course->track, 0, spec->start_m + by_m)) + 0.0f;
    document_touch(course->document);
    Rows *rows = spec->checkpoints.count ? own_marks(course, MARK_CHECKPOINT) : &spec->checkpoints;
    for (int i = 0; i < rows->count; i++)
        rows->numbers[i] = roundf(track_wrap(course->track, rows->numbers[i] - by_m));
}

void course_move(const Course *course, MarkKind kind, int index, Vec3 position) {
    if (kind == MARK_CAMERA) {
        Vec3 row = raised_by_terrain(course, position, -1);
        row.z = maxf(row.z, 0.2f);
        ((Vec3 *)own_marks(course, kind)->numbers)[index] = tidy_vector(row);
    } else if (index == 0) {
        move_start(course, distance_from_start(course, position));
    } else {
        own_marks(course, kind)->numbers[index - 1] = distance_from_start(course, position);
    }
}

static int add_point(const Course *course, Vec2 place) {
    int count = course->spec->points.count, after = -1;
    float least_m = INFINITY, share = 0;
    for (int i = 0; i < count; i++) {
        Vec2 step = step_after(course, i);
        Vec2 apart = vec2_sub(place, vec3_xy(course_point(course, i).position));
        float t = clampf(vec2_dot(apart, step) / maxf(vec2_dot(step, step), 1e-6f), 0, 1);
        float distance_m = vec2_distance(apart, vec2_scale(step, t));
        if (distance_m < least_m) {
            least_m = distance_m;
            after = i;
            share = t;
        }
    }
    TrackPoint point = {0};
    if (after >= 0) {
        const TrackPoint *points = (const TrackPoint *)course->spec->points.numbers;
        TrackPoint from = points[after], to = points[wrap_point(course, after + 1)];
        point = share < 0.5f ? from : to;
        point.position.z = lerpf(from.position.z, to.position.z, share);
        point.banking_deg = tidy(lerpf(from.banking_deg, to.banking_deg, share));
    }
    point.position = tidy_vector(vec3_from_xy(place, point.position.z));
    scene_edit_rows(course->document->scene, course_property(MARK_POINT), &course->spec->points,
                    after + 1, 1);
    ((TrackPoint *)course->spec->points.numbers)[after + 1] = point;
    document_touch(course->document);
    return after + 1;
}

int course_add(const Course *course, MarkKind kind, Vec3 position) {
    if (kind == MARK_POINT)
        return add_point(course, vec3_xy(position));
    Rows *rows = own_marks(course, kind);
    int row = rows->count;
    while (kind == MARK_CHECKPOINT && row > 0 &&
           rows->numbers[row - 1] > distance_from_start(course, position))
        row--;
    scene_edit_rows(course->document->scene, course_property(kind), rows, row, 1);
    int index = row + (kind == MARK_CHECKPOINT);
    position.z += kind == MARK_CAMERA ? CAMERA_HEIGHT_M : 0;
    course_move(course, kind, index, position);
    return index;
}

bool course_remove(const Course *course, MarkKind kind, int index, Error *error) {
    static const struct {
        int least;
        const char *what;
    } needs[] = {{LEAST_POINTS, "three points"},
                 {TRACK_SECTORS, "two checkpoints besides the start line"},
                 {1, "one TV camera"}};
    if (kind == MARK_CHECKPOINT && index == 0)
        return error_set(error, "The start line can be moved, but not removed");
    if (course_count(course, kind) <= needs[kind].least)
        return error_set(error, "A track needs at least %s", needs[kind].what);
    Rows *rows = kind == MARK_POINT ? &course->spec->points : own_marks(course, kind);
    scene_edit_rows(course->document->scene, course_property(kind), rows,
                    index - (kind == MARK_CHECKPOINT), -1);
    document_touch(course->document);
    return true;
}

bool course_take_circuit(const Course *course, Error *error) {
    TrackSpec *spec = course->spec;
    Path path;
    Rows points;
    if (!path_find_content(spec->circuit, NULL, &path))
        return error_set(error, "%s: no such file", spec->circuit);
    if (!circuit_read(path.text, &points, scene_arena(course->document->scene), error))
        return false;
    spec->points = points;
    spec->circuit = "";
    document_touch(course->document);
    return true;
}
