#include "common/frame/snapshot_coder.h"

#include "common/base/scalar.h"

enum { CERTAIN = 1 << 16, EVEN = CERTAIN / 2, FIRST_WEIGHT = 8, MAX_WEIGHT = 64, MAX_LENGTH = 32 };

static BitModel bit_model(int percent) {
    return (BitModel){(uint16_t)(percent * CERTAIN / 100), FIRST_WEIGHT};
}

NumberModel number_model(int nonzero_percent, int length) {
    NumberModel model = {{bit_model(nonzero_percent)}};
    for (int i = 1; i < NUMBER_MODEL_LENGTHS; i++)
        model.longer[i] = bit_model(i < length ? 75 : 25);
    return model;
}

RangeCoder range_coder_writer(Buffer *out) {
    return (RangeCoder){.high = UINT32_MAX, .out = out, .start = out->size};
}

static void read_byte(RangeCoder *coder) {
    coder->window = coder->window << 8 | (uint32_t)reader_uint(&coder->in, 1);
}

RangeCoder range_coder_reader(Bytes in) {
    RangeCoder coder = {.high = UINT32_MAX, .in = {in}};
    for (int i = 0; i < 4; i++)
        read_byte(&coder);
    return coder;
}

void range_coder_finish(RangeCoder *coder) {
    /* The ends differ in their top bytes, so that of `high`, then zeros, lies between them. */
    Buffer *out = coder->out;
    if (coder->low > 0)
        buffer_put_uint(out, coder->high >> 24, 1);
    while (out->size > coder->start && out->data[out->size - 1] == 0)
        out->size--;
}

static inline bool code_bit(RangeCoder *coder, uint32_t chance, bool bit) {
    uint32_t split = coder->low + (uint32_t)((uint64_t)(coder->high - coder->low) * chance >> 16);
    if (!coder->out)
        bit = coder->window <= split;
    if (bit)
        coder->high = split;
    else
        coder->low = split + 1;
    while (coder->low >> 24 == coder->high >> 24) {
        if (coder->out)
            buffer_put_uint(coder->out, coder->low >> 24, 1);
        else
            read_byte(coder);
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xff;
    }
    return bit;
}

static inline bool code_modelled_bit(RangeCoder *coder, BitModel *model, bool bit) {
    bit = code_bit(coder, model->chance, bit);
    model->weight += model->weight < MAX_WEIGHT;
    model->chance += ((bit ? CERTAIN - 1 : 0) - model->chance) / model->weight;
    return bit;
}

int32_t range_coder_number(RangeCoder *coder, NumberModel *model, int32_t value) {
    uint32_t given = value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
    int length = 0;
    while (length < MAX_LENGTH &&
           code_modelled_bit(coder, &model->longer[mini(length, NUMBER_MODEL_LENGTHS - 1)],
                             given >> length != 0))
        length++;
    if (length == 0)
        return 0;
    uint32_t magnitude = 1;
    for (int bit = length - 2; bit >= 0; bit--)
        magnitude = magnitude << 1 | code_bit(coder, EVEN, given >> bit & 1);
    return (int32_t)(code_bit(coder, EVEN, value < 0) ? 0 - magnitude : magnitude);
}
