/* Chat, in the lobby and over a race. */
#pragma once

#include "client/game/game.h"

/* The newest lines that fit, and a field beneath them that sends what is typed. */
void chat_paint_panel(Game *game, Rect rect);

/* Start from all zero. */
typedef struct {
    int count;      /* of the link's lines, as last seen; 0 until the first frame */
    int first;      /* the oldest line still shown */
    double fresh_s; /* when the newest came */
    bool typing;
} ChatOverlay;

/* New lines, for a while; the Chat action opens a field. Does nothing in a solo race. */
void chat_paint_overlay(ChatOverlay *chat, Game *game);
