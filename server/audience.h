/* What clients are sent: snapshots for drivers, each client's way along the tape, and the server's
 * recording for a driver whose own has holes. Nobody is sent more than they have taken. */
#pragma once

#include "server/server.h"

/* Starts a newly connected member on the tape: as a driver, or as one who watches. */
void audience_seat(Server *server, Member *member);

/* To a driver in the present race; others get none. */
void audience_send_snapshot(Server *server, const Member *member);

/* To all of them after a tick; and now and then while the race stands still, so that newcomers see
 * the cars. */
void audience_send_snapshots(Server *server, bool ticked);

/* One round of sending. A closing server also dismisses those who have had everything. */
void audience_serve(Server *server);

/* A driver has had the end of its race, and may be asking for the server's recording. */
void audience_take_receipt(Server *server, Member *member, const RaceReceipt *receipt);
