/* Drawing up a race: who starts where, in which car and colour. */
#pragma once

#include "server/members.h"
#include "server/venue.h"

/* The order in which a qualifying session ended. */
typedef struct {
    Entrant entrants[LIMIT_CARS];
    int count;
} GridOrder;

/* Computer drivers start ahead of people, unless `order` says otherwise. The set-up borrows the
 * venue's track and cars, and so is not to be freed. */
void grid_draw_up(RaceSetup *setup, const RaceOptions *options, Session session, const Venue *venue,
                  const Members *members, const GridOrder *order);

/* A colour that no driver has yet, if there is one. */
int32_t grid_free_colour(const Members *members);
