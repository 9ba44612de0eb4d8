/* Adding and dragging the track's points, checkpoints and cameras. While a point is dragged, the
 * new line of the road is painted over the old picture; the track is built when it is let go. */
#include "client/editor/tools.h"
#include "common/track/outline.h"

#define MARK_GAP 20.0f /* points closer than this on the screen are left out */
#define MARK_GRASP 11.0f
#define LINE_STEP 5.0f
#define KNOB_CLEARANCE 26.0f /* keeps the width knobs off the point from afar */
#define BANKING_LEVER 46.0f
#define COLOUR_GATE 0x38c8ffffu
#define COLOUR_CAMERA 0xff8fc7ffu

enum { GRIP_SLIDE, GRIP_HEIGHT, GRIP_LEFT, GRIP_RIGHT, GRIP_BANKING };

static const Vec3 up = {0, 0, 1};

typedef struct {
    int index;
    Vec2 spot;
} ShownMark;

typedef ARRAY(ShownMark) ShownMarks;

/* Free its items. */
static ShownMarks shown_marks(const Editor *editor, const Course *course) {
    MarkKind kind = editor_mark_kind(editor);
    ShownMarks marks = {0};
    for (int i = 0, count = course_count(course, kind); i < count; i++) {
        Vec2 spot;
        if (!eye_project(&editor->eye, course_position(course, kind, i), &spot) ||
            !rect_contains(editor->eye.area, spot))
            continue;
        if (kind != MARK_POINT || !marks.count ||
            vec2_distance(marks.items[marks.count - 1].spot, spot) >= MARK_GAP)
            *ARRAY_PUSH(marks) = (ShownMark){i, spot};
    }
    return marks;
}

static int nearest_mark(const ShownMarks *marks, Vec2 pointer) {
    int nearest = -1;
    float least = MARK_GRASP;
    for (int i = 0; i < marks->count; i++) {
        float distance = vec2_distance(marks->items[i].spot, pointer);
        if (distance < least) {
            least = distance;
            nearest = marks->items[i].index;
        }
    }
    return nearest;
}

static int mark_handles(Editor *editor, Handle *handles) {
    if (editor->mark < 0)
        return 0;
    Course course = editor_course(editor);
    MarkKind kind = editor_mark_kind(editor);
    Vec3 origin = course_position(&course, kind, editor->mark);
    handles[GRIP_SLIDE] = (Handle){HANDLE_PAD, origin, up, COLOUR_ACCENT};
    handles[GRIP_HEIGHT] = (Handle){HANDLE_ARROW, origin, up, handle_axis_colours[2]};
    if (kind != MARK_POINT)
        return kind == MARK_CAMERA ? GRIP_HEIGHT + 1 : GRIP_SLIDE + 1;
    TrackPoint point = course_point(&course, editor->mark);
    Vec3 left = course_left(&course, editor->mark), right = vec3_scale(left, -1);
    float unit_m = eye_unit_m(&editor->eye, origin), rise = tanf(point.banking_deg * DEGREE);
    float left_m = maxf(point.left_m, KNOB_CLEARANCE * unit_m);
    float right_m = maxf(point.right_m, KNOB_CLEARANCE * unit_m);
    Vec3 across = vec3_add_scaled(right, up, rise);
    handles[GRIP_LEFT] =
        (Handle){HANDLE_KNOB, vec3_add_scaled(origin, across, -left_m), left, COLOUR_GOOD};
    handles[GRIP_RIGHT] =
        (Handle){HANDLE_KNOB, vec3_add_scaled(origin, across, right_m), right, COLOUR_GOOD};
    handles[GRIP_BANKING] =
        (Handle){HANDLE_KNOB, vec3_add_scaled(origin, across, right_m + BANKING_LEVER * unit_m), up,
                 COLOUR_BEST};
    return GRIP_BANKING + 1;
}

static bool press_mark(Editor *editor, Vec2 spot, int clicks) {
    Course course = editor_course(editor);
    ShownMarks marks = shown_marks(editor, &course);
    int nearest = nearest_mark(&marks, spot);
    free(marks.items);
    Vec3 ground;
    bool adds = nearest < 0 && (clicks == 2 || SDL_GetModState() & KMOD_CTRL) &&
                !(editor->tool == TOOL_ROAD && course.spec->circuit[0]);
    if (adds && eye_hit_ground(&editor->eye, spot, course.track, &ground)) {
        nearest = course_add(&course, editor_mark_kind(editor), ground);
        editor_commit(editor);
    }
    if (nearest >= 0)
        editor->mark = nearest;
    return nearest >= 0;
}

static void click_away(Editor *editor, Vec2 spot) {
    (void)spot;
    editor->mark = -1;
}

static void drag_point(Editor *editor, const Course *course, const HandleMove *move) {
    TrackPoint point = course_point(course, editor->mark);
    if (editor->drag.index == GRIP_LEFT) {
        point.left_m += move->along_m;
    } else if (editor->drag.index == GRIP_RIGHT) {
        point.right_m += move->along_m;
    } else if (editor->drag.index == GRIP_BANKING) {
        Vec3 lever = vec3_sub(editor->drag.handle.origin, point.position);
        point.banking_deg =
            roundf(2 * atan2f(lever.z + move->along_m, vec2_length(vec3_xy(lever))) / DEGREE) / 2;
    } else {
        point.position = vec3_add(point.position, move->shift);
    }
    course_set_point(course, editor->mark, point, editor->reach_m);
}

static void drag_mark(Editor *editor, const HandleMove *move, Vec2 spot) {
    Course course = editor_course(editor);
    MarkKind kind = editor_mark_kind(editor);
    Vec3 from = editor->drag.handle.origin, to = vec3_add(from, move->shift);
    if (kind == MARK_POINT) {
        drag_point(editor, &course, move);
        return;
    }
    Vec3 ground;
    if (kind == MARK_CHECKPOINT && eye_hit_ground(&editor->eye, spot, course.track, &ground))
        to = ground;
    else if (editor->drag.index == GRIP_SLIDE) /* it keeps its height above the ground */
        to.z += terrain_height(&course.track->terrain, vec3_xy(to)) -
                terrain_height(&course.track->terrain, vec3_xy(from));
    course_move(&course, kind, editor->mark, to);
}

typedef ARRAY(Vec2) Spots;

static void paint_run(Painter *painter, Spots *run, Colour colour) {
    if (run->count > 1)
        paint_polyline(painter, run->items, run->count, 2, colour);
    run->count = 0;
}

/* The centre line (`side` 0), the left edge (1) or the right one (-1). */
static void paint_road_line(const Editor *editor, Painter *painter, const Course *course,
                            const Outline *outline, float side, Colour colour) {
    enum { STRIDE = 4 };
    const TrackPoint *points = (const TrackPoint *)course->spec->points.numbers;
    Spots run = {0};
    for (int i = 0, knot = 0; i + 1 < outline->steps.count; i += STRIDE) {
        const OutlineStep *step = &outline->steps.items[i];
        const OutlineKnot *knots = outline->knots.items;
        while (knot + 1 < outline->knots.count && knots[knot + 1].distance_m <= step->distance_m)
            knot++;
        int next = (knot + 1) % outline->knots.count;
        double end_m = next ? knots[next].distance_m : outline->length_m;
        float t = smoothstepf((float)knots[knot].distance_m, (float)end_m, (float)step->distance_m);
        TrackPoint a = course_point(course, (int)(knots[knot].point - points));
        TrackPoint b = course_point(course, (int)(knots[next].point - points));
        float offset_m =
            side * (side > 0 ? lerpf(a.left_m, b.left_m, t) : lerpf(a.right_m, b.right_m, t));
        Vec2 left = vec2_left(vec2_normalize(vec2_sub(step[1].position, step->position))), spot;
        float height_m = lerpf(a.position.z, b.position.z, t) -
                         offset_m * tanf(lerpf(a.banking_deg, b.banking_deg, t) * DEGREE);
        if (!eye_project(&editor->eye,
                         vec3_from_xy(vec2_add_scaled(step->position, left, offset_m), height_m),
                         &spot) ||
            !rect_contains(rect_inset(editor->eye.area, -200, -200), spot))
            paint_run(painter, &run, colour);
        else if (!run.count || vec2_distance(run.items[run.count - 1], spot) > LINE_STEP)
            *ARRAY_PUSH(run) = spot;
    }
    paint_run(painter, &run, colour);
    free(run.items);
}

static void paint_road(const Editor *editor, Painter *painter, const Course *course) {
    const TrackPoint *points = (const TrackPoint *)course->spec->points.numbers;
    int count = course->spec->points.count;
    for (int i = 0; i < count; i++) /* the straights that corners are cut from */
        if (points[i].radius_m > 0 || points[(i + 1) % count].radius_m > 0)
            handle_paint_line(painter, &editor->eye, points[i].position,
                              points[(i + 1) % count].position, 0.6f,
                              colour_fade(COLOUR_TEXT, 0.7f));
    Outline outline = {0};
    Error error;
    bool out_of_date = course->document->touched || editor->preview.track_fault.text[0];
    if (outline_trace(&outline, points, count, &error))
        for (int side = -out_of_date; side <= out_of_date; side++)
            paint_road_line(editor, painter, course, &outline, (float)side,
                            side ? COLOUR_ACCENT : colour_fade(COLOUR_ACCENT, 0.7f));
    outline_free(&outline);
}

static void paint_gate(const Editor *editor, Painter *painter, const Course *course, int index) {
    Vec3 centre = course_position(course, MARK_CHECKPOINT, index);
    RoadSample road =
        track_section(course->track, track_locate(course->track, centre, TRACK_NO_HINT).distance_m);
    Vec3 left = vec3_from_xy(vec2_left(road.direction), 0);
    float least_m = 14 * eye_unit_m(&editor->eye, centre);
    handle_paint_line(
        painter, &editor->eye,
        vec3_add_scaled(centre, left, maxf(road.sides[SIDE_LEFT].runoff_m, least_m)),
        vec3_add_scaled(centre, left, -maxf(road.sides[SIDE_RIGHT].runoff_m, least_m)), 3,
        index ? COLOUR_GATE : COLOUR_TEXT);
}

static void paint_mark(const Editor *editor, Painter *painter, const Course *course, ShownMark mark,
                       bool lit) {
    MarkKind kind = editor_mark_kind(editor);
    Colour colour = kind == MARK_CAMERA                     ? COLOUR_CAMERA
                    : kind == MARK_CHECKPOINT && mark.index ? COLOUR_GATE
                                                            : COLOUR_TEXT;
    Vec3 position = course_position(course, kind, mark.index);
    if (kind == MARK_CHECKPOINT)
        paint_gate(editor, painter, course, mark.index);
    if (kind == MARK_CAMERA)
        handle_paint_line(painter, &editor->eye, position, ground_below(course->track, position),
                          1.5f, colour);
    handle_paint_dot(painter, mark.spot,
                     lit                  ? 7
                     : kind == MARK_POINT ? 3.5f
                                          : 5.5f,
                     lit ? COLOUR_ACCENT : colour);
    if (kind == MARK_CHECKPOINT && mark.index == 0)
        paint_text(painter, (Rect){mark.spot.x + 12, mark.spot.y - 28, 80, 20},
                   (TextStyle){FACE_TITLE, 17, .shadow = true}, "Start");
}

static void paint_marks(Editor *editor, Ui *ui) {
    Course course = editor_course(editor);
    if (editor->tool == TOOL_ROAD)
        paint_road(editor, ui->painter, &course);
    ShownMarks marks = shown_marks(editor, &course);
    int lit = editor->drag.active ? -1 : nearest_mark(&marks, ui->mouse.position);
    for (int i = marks.count - 1; i >= 0; i--)
        paint_mark(editor, ui->painter, &course, marks.items[i], marks.items[i].index == lit);
    free(marks.items);
    Handle handles[MOST_HANDLES];
    if (mark_handles(editor, handles) > GRIP_BANKING)
        handle_paint_line(ui->painter, &editor->eye, handles[GRIP_LEFT].origin,
                          handles[GRIP_BANKING].origin, 1.5f, COLOUR_TEXT);
}

const Toolset track_tools = {mark_handles, press_mark, click_away, drag_mark, paint_marks};
