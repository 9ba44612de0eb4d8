#include "client/view/transport.h"

#include "common/frame/moment.h"

static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4, 8, 16};
enum { NORMAL = 3 };

/* A file grows in bursts, so playing it smoothly takes some in hand. */
#define LIVE_LAG_S 0.5
#define LIVE_MOST_LAG_S 2.0

double transport_speed(const Transport *transport) {
    return speeds[NORMAL + transport->notch];
}

static void move_to(Transport *transport, double time_s) {
    transport->time_s = fmin(fmax(time_s, transport->start_s), transport->end_s);
}

void transport_set_span(Transport *transport, double start_s, double end_s, bool growing) {
    transport->start_s = start_s;
    transport->end_s = end_s;
    transport->growing = growing;
    move_to(transport, transport->time_s);
}

static bool has_run_out(const Transport *transport) {
    return transport->reverse ? transport->time_s <= transport->start_s
                              : transport->time_s >= transport->end_s && !transport->growing;
}

void transport_advance(Transport *transport, double elapsed_s) {
    if (transport->paused)
        return;
    double step_s = elapsed_s * transport_speed(transport);
    move_to(transport, transport->time_s + (transport->reverse ? -step_s : step_s));
    double behind_s = transport->end_s - transport->time_s;
    if (has_run_out(transport)) {
        transport->paused = true;
        transport->live = false;
    } else if (transport->live ? behind_s > LIVE_MOST_LAG_S
                               : behind_s == 0 && !transport->reverse) {
        transport_go_to_end(transport);
    }
}

void transport_toggle(Transport *transport) {
    transport->paused = !transport->paused;
    transport->live = false;
    if (transport->paused || !has_run_out(transport))
        return;
    transport->reverse = false;
    transport->time_s = transport->start_s;
}

void transport_reverse(Transport *transport) {
    transport->reverse = !transport->reverse;
    transport->paused = transport->live = false;
}

void transport_change_speed(Transport *transport, int notches) {
    if (transport->live && notches > 0)
        return;
    transport->notch = clampi(transport->notch + notches, -NORMAL, COUNT_OF(speeds) - 1 - NORMAL);
    transport->live = false;
}

void transport_seek(Transport *transport, double time_s) {
    move_to(transport, time_s);
    transport->live = false;
}

void transport_step(Transport *transport, int frames) {
    transport_seek(transport, race_time_s((int32_t)lround(race_tick(transport->time_s)) + frames));
    transport->paused = true;
}

void transport_play_from(Transport *transport, double time_s) {
    transport_seek(transport, time_s);
    transport->paused = transport->reverse = false;
    transport->notch = 0;
}

void transport_go_to_end(Transport *transport) {
    transport_play_from(transport, transport->end_s - (transport->growing ? LIVE_LAG_S : 0));
    transport->live = transport->growing;
}
