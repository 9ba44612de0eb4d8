#include "server/door.h"

#include <stdio.h>
#include <string.h>

enum { GUESS_BURST = 5, GUESS_INTERVAL_S = 10 };

bool allowance_is_left(const Allowance *allowance, int burst, double interval_s, double now_s) {
    return allowance->repaid_s <= now_s + (burst - 1) * interval_s;
}

bool allowance_spend(Allowance *allowance, int burst, double interval_s, double now_s) {
    if (!allowance_is_left(allowance, burst, interval_s, now_s))
        return false;
    allowance->repaid_s = fmax(allowance->repaid_s, now_s) + interval_s;
    return true;
}

void door_set_password(Door *door, const char *password) {
    door->has_password = password[0] != 0;
    if (!door->has_password)
        return;
    secret_draw(door->salt, sizeof door->salt);
    door->key = password_key(password, door->salt);
}

Challenge door_challenge(const Door *door) {
    Challenge challenge = {door->has_password};
    memcpy(challenge.salt, door->salt, sizeof challenge.salt);
    secret_draw(challenge.nonce, sizeof challenge.nonce);
    return challenge;
}

/* A new address takes over the entry with the least debt, and the debt with it, so that guessing
 * from many addresses is limited too. */
static Allowance *find_guesses(Door *door, uint32_t host) {
    int found = 0;
    for (int i = 1; i < DOOR_GUESSERS && door->guessers[found].host != host; i++)
        if (door->guessers[i].host == host ||
            door->guessers[i].guesses.repaid_s < door->guessers[found].guesses.repaid_s)
            found = i;
    door->guessers[found].host = host;
    return &door->guessers[found].guesses;
}

static bool refuse(Reason *refusal, Reason reason) {
    *refusal = reason;
    return false;
}

bool door_admits(Door *door, uint32_t host, const Challenge *challenge, const Hello *hello,
                 bool known, double now_s, Reason *refusal) {
    for (int i = 0; i < door->bans.count; i++)
        if (door->bans.items[i].host == host && !known)
            return refuse(refusal, REASON_BANNED);
    if (!door->has_password || known)
        return true;
    if (!hello->has_proof)
        return refuse(refusal, REASON_NEEDS_PASSWORD);
    Allowance *guesses = find_guesses(door, host);
    if (!allowance_is_left(guesses, GUESS_BURST, GUESS_INTERVAL_S, now_s))
        return refuse(refusal, REASON_TOO_MANY_GUESSES);
    if (password_check(&door->key, challenge->nonce, hello->proof))
        return true;
    allowance_spend(guesses, GUESS_BURST, GUESS_INTERVAL_S, now_s);
    return refuse(refusal, REASON_WRONG_PASSWORD);
}

void door_ban(Door *door, uint32_t host, const char *name) {
    Ban *ban = ARRAY_PUSH(door->bans);
    ban->host = host;
    snprintf(ban->name, sizeof ban->name, "%s", name);
}

bool door_unban(Door *door, const char *who) {
    int count = door->bans.count;
    for (int i = count - 1; i >= 0; i--) {
        Ban *ban = &door->bans.items[i];
        if (strcmp(ban->name, who) == 0 ||
            strcmp(address_text((Address){ban->host}).text, who) == 0)
            *ban = door->bans.items[--door->bans.count];
    }
    return door->bans.count < count;
}

void door_free(Door *door) {
    free(door->bans.items);
}
