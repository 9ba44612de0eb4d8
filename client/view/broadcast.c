#include "client/view/broadcast.h"

#define SKIP_S 5.0
#define RUN_UP_S 3.0 /* shown before a highlight */
#define RUN_OUT_S 4.0
#define FASTEST_DIRECTED 2 /* any faster, and cuts would only flicker */

Broadcast broadcast_create(View *view) {
    Broadcast broadcast = {view, .coverage = coverage_of(view->recording), .directed = true};
    broadcast_catch_up(&broadcast);
    transport_seek(&broadcast.transport, broadcast.transport.start_s);
    return broadcast;
}

void broadcast_free(Broadcast *broadcast) {
    highlights_free(&broadcast->highlights);
}

void broadcast_catch_up(Broadcast *broadcast) {
    const Recording *recording = broadcast->view->recording;
    highlights_update(&broadcast->highlights, recording);
    transport_set_span(&broadcast->transport, race_time_s(maxi(recording_first_tick(recording), 0)),
                       race_time_s(maxi(recording_last_tick(recording), 0)),
                       broadcast->coverage.growing);
}

void broadcast_play(Broadcast *broadcast, double elapsed_s) {
    Transport *transport = &broadcast->transport;
    Hole hole;
    transport_advance(transport, elapsed_s);
    if (!transport->paused &&
        coverage_find_hole(broadcast->view->recording, transport->time_s, &hole))
        transport->time_s = transport->reverse ? hole.from_s : hole.to_s;
}

static bool is_directing(const Broadcast *broadcast) {
    const Transport *transport = &broadcast->transport;
    bool visiting =
        transport->time_s >= broadcast->visit_from_s && transport->time_s < broadcast->visit_to_s;
    return broadcast->directed && !visiting &&
           (transport->paused || transport_speed(transport) <= FASTEST_DIRECTED);
}

static void take_cut(View *view, Cut cut) {
    view->followed = cut.car;
    if (cut.camera != view->rig.mode)
        rig_select(&view->rig, cut.camera);
}

void broadcast_show(Broadcast *broadcast) {
    View *view = broadcast->view;
    double time_s = broadcast->transport.time_s;
    if (recording_moment(view->recording, time_s, &view->moment) && is_directing(broadcast))
        take_cut(view, director_cut(&broadcast->director, view->recording, &broadcast->highlights,
                                    time_s));
}

void broadcast_follow(Broadcast *broadcast, int car) {
    broadcast->view->followed = car;
    broadcast->view->rig.orbit.flown = false;
    broadcast->directed = false;
    broadcast->tower_scroll = 0;
}

void broadcast_visit(Broadcast *broadcast, const Highlight *highlight) {
    transport_play_from(&broadcast->transport, highlight->time_ms / 1000.0 - RUN_UP_S);
    broadcast->visit_from_s = broadcast->transport.time_s;
    broadcast->visit_to_s = highlight->time_ms / 1000.0 + RUN_OUT_S;
    View *view = broadcast->view;
    view->rig.orbit.flown = false;
    take_cut(view, (Cut){highlight->car, broadcast->directed ? CAMERA_TV : view->rig.mode});
}

/* Going back allows a moment, so that pressing twice passes the one just reached. */
static void visit_neighbour(Broadcast *broadcast, bool next) {
    const Highlights *highlights = &broadcast->highlights;
    double edge_s = broadcast->transport.time_s + RUN_UP_S + (next ? 0.01 : -1);
    int index = highlights_first_from(highlights, (int32_t)lround(edge_s * 1000)) - !next;
    if (index >= 0 && index < highlights->list.count)
        broadcast_visit(broadcast, &highlights->list.items[index]);
}

static void work_transport(Transport *transport, WatchCommand command) {
    switch (command) {
    case WATCH_PLAY:
        transport_toggle(transport);
        break;
    case WATCH_REVERSE:
        transport_reverse(transport);
        break;
    case WATCH_SLOWER:
    case WATCH_FASTER:
        transport_change_speed(transport, command == WATCH_FASTER ? 1 : -1);
        break;
    case WATCH_STEP_BACK:
    case WATCH_STEP_ON:
        transport_step(transport, command == WATCH_STEP_ON ? 1 : -1);
        break;
    case WATCH_SKIP_BACK:
    case WATCH_SKIP_ON:
        transport_seek(transport,
                       transport->time_s + (command == WATCH_SKIP_ON ? SKIP_S : -SKIP_S));
        break;
    case WATCH_START:
        transport_seek(transport, transport->start_s);
        break;
    case WATCH_LIVE:
        transport_go_to_end(transport);
        break;
    default:
        break;
    }
}

void broadcast_obey(Broadcast *broadcast, WatchCommand command) {
    View *view = broadcast->view;
    switch (command) {
    case WATCH_PREVIOUS_HIGHLIGHT:
    case WATCH_NEXT_HIGHLIGHT:
        visit_neighbour(broadcast, command == WATCH_NEXT_HIGHLIGHT);
        break;
    case WATCH_DRIVER_AHEAD:
    case WATCH_DRIVER_BEHIND:
        view_follow_place(view, command == WATCH_DRIVER_BEHIND ? 1 : -1);
        broadcast_follow(broadcast, view->followed);
        break;
    case WATCH_CAMERA:
        rig_select(&view->rig, (view->rig.mode + 1) % CAMERA_COUNT);
        broadcast->directed = false;
        break;
    case WATCH_DIRECTOR:
        broadcast->directed = !broadcast->directed;
        broadcast->visit_to_s = broadcast->visit_from_s;
        break;
    case WATCH_TOWER:
        broadcast->full_tower = !broadcast->full_tower;
        break;
    case WATCH_HIGHLIGHTS:
        broadcast->listing_highlights = !broadcast->listing_highlights;
        break;
    case WATCH_CLEAN:
        broadcast->clean = !broadcast->clean;
        break;
    default:
        work_transport(&broadcast->transport, command);
    }
}
