#include "client/game/uplink.h"

#include <stdio.h>

#include "common/base/clock.h"

/* A quarter of a tick: the longest that an input waits. */
#define POLL_INTERVAL_S (TICK_S / 4)

static CarInput next_input(void *context, const RaceCar *car, int32_t tick) {
    (void)car, (void)tick;
    Uplink *uplink = context;
    CarInput input = uplink->input;
    input.buttons |= uplink->untaken_buttons;
    uplink->untaken_buttons = 0;
    return input;
}

static void fail(Uplink *uplink, const char *reason) {
    uplink->failed = true;
    error_format(&uplink->failure, "%s", reason);
}

static void open_link(Uplink *uplink, const char *address) {
    const Plan *plan = &uplink->plan;
    LinkOptions options = {.address = address,
                           .name = plan->name,
                           .password = plan->password,
                           .car = plan->car,
                           .colour = plan->colour,
                           .spectator = plan->kind == PLAN_WATCH,
                           .loads_slowly = true,
                           .remember = plan->kind == PLAN_JOIN,
                           .record_dir = uplink->server ? NULL : uplink->record_dir.text,
                           .autopilot = plan->autopilot,
                           .input = next_input,
                           .context = uplink};
    uplink->link = link_open(&options, clock_now_s(), &uplink->failure);
    uplink->failed = !uplink->link;
}

static void poll_once(Uplink *uplink) {
    if (uplink->failed)
        return;
    if (uplink->server) {
        ChildState state = child_server_poll(uplink->server);
        if (state == CHILD_ENDED) {
            const char *reason = child_server_take_error(uplink->server);
            fail(uplink, reason ? reason : "the server stopped");
            return;
        }
        if (state == CHILD_LISTENING && !uplink->link)
            open_link(uplink, child_server_address(uplink->server));
    }
    if (uplink->link && link_poll(uplink->link, clock_now_s()) == LINK_FAILED)
        fail(uplink, link_reason(uplink->link));
}

static void *keep_polling(void *context) {
    Uplink *uplink = context;
    for (bool closing = false; !closing; clock_sleep_until(clock_now_s() + POLL_INTERVAL_S)) {
        pthread_mutex_lock(&uplink->mutex);
        closing = uplink->closing;
        if (!closing)
            poll_once(uplink);
        pthread_mutex_unlock(&uplink->mutex);
    }
    return NULL;
}

static void print_event(const char *line, void *context) {
    (void)context;
    puts(line);
    fflush(stdout);
}

static void start_server(Uplink *uplink) {
    const Plan *plan = &uplink->plan;
    ChildOptions options = {.race = &plan->race,
                            .lan = plan->kind == PLAN_HOST,
                            .name = plan->server_name,
                            .password = plan->password,
                            .record_dir = uplink->record_dir.text,
                            .resume = plan->resume,
                            .on_event = plan->print_events ? print_event : NULL};
    uplink->server = child_server_start(&options, &uplink->failure);
    uplink->failed = !uplink->server;
}

Uplink *uplink_open(const Plan *plan, Error *error) {
    Uplink *uplink = memory_alloc(1, sizeof *uplink);
    uplink->plan = *plan;
    uplink->input.assists = ASSIST_ALL;
    uplink->record_dir = plan->record_dir && plan->record_dir[0] ? path_absolute(plan->record_dir)
                                                                 : path_data("recordings");
    if (plan->kind == PLAN_SOLO || plan->kind == PLAN_HOST)
        start_server(uplink);
    else
        open_link(uplink, plan->address);
    if (uplink->failed) {
        *error = uplink->failure;
        free(uplink);
        return NULL;
    }
    pthread_mutex_init(&uplink->mutex, NULL);
    pthread_mutex_lock(&uplink->mutex);
    if (pthread_create(&uplink->thread, NULL, keep_polling, uplink) != 0)
        abort(); /* as for want of memory */
    return uplink;
}

void uplink_close(Uplink *uplink) {
    if (!uplink)
        return;
    uplink->closing = true;
    pthread_mutex_unlock(&uplink->mutex);
    pthread_join(uplink->thread, NULL);
    pthread_mutex_destroy(&uplink->mutex);
    child_server_stop(uplink->server);
    link_close(uplink->link);
    free(uplink);
}

void uplink_release(Uplink *uplink) {
    if (uplink)
        pthread_mutex_unlock(&uplink->mutex);
}

void uplink_hold(Uplink *uplink) {
    if (!uplink)
        return;
    pthread_mutex_lock(&uplink->mutex);
    poll_once(uplink);
}

void uplink_drive(Uplink *uplink, CarInput input) {
    uplink->input = input;
    uplink->untaken_buttons |= input.buttons;
}

const Lobby *uplink_lobby(const Uplink *uplink) {
    return uplink && uplink->link ? link_lobby(uplink->link) : NULL;
}

const RaceCar *uplink_own_car(const Uplink *uplink) {
    const Prediction *prediction = link_prediction(uplink->link);
    return prediction ? prediction_car(prediction) : NULL;
}

const char *uplink_recording(const Uplink *uplink, const LinkRace *race) {
    return uplink->server ? child_server_recording(uplink->server) : race->path.text;
}

const char *uplink_take_warning(Uplink *uplink) {
    if (!uplink || !uplink->link)
        return NULL;
    const char *warning = uplink->server ? child_server_take_error(uplink->server) : NULL;
    return warning ? warning : link_take_warning(uplink->link);
}
