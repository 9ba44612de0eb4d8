#include "client/view/traces.h"

#include "client/view/car_body.h"
#include "client/view/tyre_marks.h"

enum {
    STRIDE_TICKS = 3,
    PAGE_TICKS = TICK_HZ,
    SKID_PAGES = 90, /* so marks last into the next lap */
    SMOKE_PAGES = 5,
    MOST_GUESSED_TICKS = 30,
};

#define STRIDE_S (STRIDE_TICKS * TICK_S)
#define SKID_FADE_S 15.0f
#define SKID_SIGHT_M 160.0f
#define SMOKE_SIGHT_M 140.0f
#define SPARK_S 0.12f

/* One second of the race. Each is read once, and then serves for playing in either direction. */
typedef struct {
    int number; /* its first tick / PAGE_TICKS */
    int next_tick;
    bool has_smoke; /* which is kept only while it may be needed */
    TyreMarks marks;
} Page;

struct Traces {
    const RaceSetup *setup;
    Particles bursts; /* flames and sparks, made anew for each frame */
    Page pages[SKID_PAGES + 1];
    TyreMarks newest; /* between the end of the recording and the moment */
};

/* What one call draws for. */
typedef struct {
    Stage *stage;
    double time_s;
    Vec3 focus;
} Sight;

Traces *traces_create(const RaceSetup *setup) {
    Traces *traces = memory_alloc(1, sizeof *traces);
    traces->setup = setup;
    return traces;
}

void traces_free(Traces *traces) {
    if (!traces)
        return;
    for (int i = 0; i < COUNT_OF(traces->pages); i++)
        tyre_marks_free(&traces->pages[i].marks);
    tyre_marks_free(&traces->newest);
    particles_free(&traces->bursts);
    free(traces);
}

/* A quick look that spares most cars the fitting of their speed. */
static bool leaves_marks(const Frame *frame, int car) {
    for (int wheel = 0; wheel < WHEELS; wheel++)
        if (frame->cars[car].values[CHANNEL_SURFACE + wheel] >= SURFACE_GRASS ||
            tyre_slide(frame_value(frame, car, CHANNEL_SLIP_RATIO + wheel),
                       frame_value(frame, car, CHANNEL_SLIP_ANGLE + wheel) * DEGREE) > 0)
            return true;
    return false;
}

static void read_stride(const Traces *traces, Recording *recording, int tick, Page *page) {
    const Frame *frame = recording_frame(recording, tick);
    bool sprays = page->has_smoke && traces->setup->weather == WEATHER_WET;
    int cars[LIMIT_CARS], count = 0;
    for (int car = 0; frame && car < frame->car_count; car++)
        if (sprays || leaves_marks(frame, car))
            cars[count++] = car;
    CarView views[2][LIMIT_CARS];
    for (int end = 0; end < 2 && count; end++) {
        FrameWindow window = recording_window(recording, tick + end * STRIDE_TICKS);
        for (int i = 0; i < count; i++)
            car_view_from_frames(window, cars[i], tick + end * STRIDE_TICKS, &views[end][i]);
    }
    for (int i = 0; i < count; i++)
        tyre_marks_add(&page->marks, traces->setup,
                       &(Stride){cars[i], race_time_s(tick), STRIDE_S, &views[0][i], &views[1][i],
                                 page->has_smoke});
}

/* The page, with every stride that starts before `end_tick`. */
static const Page *turn_to(Traces *traces, Recording *recording, int number, int end_tick,
                           bool smoke) {
    Page *page = &traces->pages[number % COUNT_OF(traces->pages)];
    if (page->number != number || (smoke && !page->has_smoke)) {
        tyre_marks_free(&page->marks);
        *page = (Page){number, number * PAGE_TICKS};
    }
    page->has_smoke = smoke;
    for (end_tick = mini(end_tick, (number + 1) * PAGE_TICKS); page->next_tick < end_tick;
         page->next_tick += STRIDE_TICKS)
        read_stride(traces, recording, page->next_tick, page);
    if (!smoke)
        particles_free(&page->marks.smoke);
    return page;
}

static CarView carried(const CarView *view, double by_s) {
    CarView moved = *view;
    moved.position = vec3_add_scaled(view->position, view->velocity, (float)by_s);
    return moved;
}

/* Frames reach the recording some time after they are shown. Until then, cars are taken to have
 * come straight to where they are, sliding as they are now. */
static void guess_newest(Traces *traces, const Moment *moment, int first_tick, int end_tick,
                         bool smoke) {
    traces->newest.skids.count = traces->newest.smoke.born.count = 0;
    for (int tick = first_tick; tick < end_tick && tick < first_tick + MOST_GUESSED_TICKS;
         tick += STRIDE_TICKS)
        for (int car = 0; car < moment->car_count; car++) {
            double time_s = race_time_s(tick);
            CarView from = carried(&moment->cars[car], time_s - moment->time_s);
            CarView to = carried(&from, STRIDE_S);
            tyre_marks_add(&traces->newest, traces->setup,
                           &(Stride){car, time_s, STRIDE_S, &from, &to, smoke});
        }
}

static void draw_skid(const Sight *sight, Skid skid) {
    float age_s = (float)(sight->time_s - skid.time_s);
    if (age_s <= 0 || vec3_distance(skid.from.left, sight->focus) > SKID_SIGHT_M)
        return;
    float laid = minf(age_s / STRIDE_S, 1);
    float left = smoothstepf(SKID_PAGES - 1, SKID_PAGES - 1 - SKID_FADE_S, age_s);
    skid.to.left = vec3_lerp(skid.from.left, skid.to.left, laid);
    skid.to.right = vec3_lerp(skid.from.right, skid.to.right, laid);
    skid.from.color.a = (uint8_t)((float)skid.from.color.a * left);
    skid.to.color.a = (uint8_t)((float)skid.to.color.a * left);
    stage_draw_ribbon(sight->stage, RIBBON_SKID, skid.from, skid.to);
}

static void draw_marks(const Sight *sight, const TyreMarks *marks) {
    for (int i = 0; i < marks->skids.count; i++)
        draw_skid(sight, marks->skids.items[i]);
    particles_draw(&marks->smoke, sight->stage, sight->time_s, sight->focus, SMOKE_SIGHT_M);
}

/* A flame is too short-lived to need a past: it is drawn from the moment, and so stays on its
 * exhaust. */
static void emit_flames(Traces *traces, const Moment *moment) {
    const Emitter *flame = particles_effect(EFFECT_FLAME);
    for (int car = 0; car < moment->car_count; car++) {
        if (!moment->cars[car].boosting)
            continue;
        CarView start = carried(&moment->cars[car], -flame->life_s);
        Transform place = car_transform(&start);
        Vec3 exhaust = race_setup_model(traces->setup, car)->spec.exhaust;
        for (int pipe = 0; pipe < 2; pipe++, exhaust.y = -exhaust.y)
            particles_emit(&traces->bursts,
                           &(Emission){flame, moment->time_s - flame->life_s, flame->life_s,
                                       transform_apply(&place, exhaust), start.velocity,
                                       vec3_scale(place.basis.x, -1), 1,
                                       .seed = (uint64_t)(1000 + 2 * car + pipe)});
    }
}

static void emit_sparks(Traces *traces, const Recording *recording, const Moment *moment) {
    const Emitter *sparks = particles_effect(EFFECT_SPARKS);
    int count, first = 0;
    const RaceEvent *events = recording_events(recording, &count);
    double since_ms = (moment->time_s - sparks->life_s - SPARK_S) * 1000;
    for (int end = count; first < end;) {
        int middle = first + (end - first) / 2;
        if (events[middle].time_ms < since_ms)
            first = middle + 1;
        else
            end = middle;
    }
    for (int i = first; i < count && events[i].time_ms < moment->time_s * 1000; i++)
        if (events[i].kind == RACE_EVENT_CONTACT)
            particles_emit(&traces->bursts,
                           &(Emission){sparks,
                                       events[i].time_ms / 1000.0,
                                       SPARK_S,
                                       events[i].position,
                                       moment->cars[events[i].car].velocity,
                                       {0, 0, 1},
                                       0.3f + smoothstepf(1, 10, events[i].speed_mps) * 0.7f,
                                       .seed = (uint64_t)(2000 + i)});
}

void traces_draw(Traces *traces, Stage *stage, Recording *recording, const Moment *moment,
                 Vec3 focus, const Graphics *graphics) {
    const Sight sight = {stage, moment->time_s, focus};
    bool smoke = graphics->particles == SWITCH_ON;
    int pages = graphics->skid_marks == SWITCH_ON ? SKID_PAGES : smoke ? SMOKE_PAGES : 0;
    int now_tick = maxi((int)ceil(race_tick(moment->time_s)), 0);
    /* A stride is read only once every frame that it draws on is there. */
    int read_tick =
        clampi(recording_last_tick(recording) - MOMENT_REACH - STRIDE_TICKS, 0, now_tick);
    read_tick = (read_tick + STRIDE_TICKS - 1) / STRIDE_TICKS * STRIDE_TICKS;

    int last = now_tick / PAGE_TICKS;
    for (int number = maxi(last - pages + 1, 0); number <= last; number++)
        draw_marks(&sight, &turn_to(traces, recording, number, read_tick,
                                    smoke && number > last - SMOKE_PAGES)
                                ->marks);
    guess_newest(traces, moment, read_tick, now_tick, smoke);
    draw_marks(&sight, &traces->newest);
    if (smoke) {
        traces->bursts.born.count = 0;
        emit_flames(traces, moment);
        emit_sparks(traces, recording, moment);
        particles_draw(&traces->bursts, stage, moment->time_s, focus, INFINITY);
    }
}
