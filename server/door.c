#include "server/door.h"

#include <string.h>

enum { GUESS_BURST = 5, GUESS_INTERVAL_S = 10 };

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
    if (!known && bans_include(&door->bans, host))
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
