#include "common/track/columns.h"

#include "common/base/memory.h"
#include "common/base/scalar.h"

static int32_t get_steps(const Column *column, const char *member) {
    if (column->kind == COLUMN_FLOAT)
        return round_to_int(clampf(*(const float *)member, column->low, column->high) *
                            (float)column->steps);
    return column->kind == COLUMN_INT ? *(const int *)member : *(const bool *)member;
}

static bool set_steps(const Column *column, char *member, int32_t steps) {
    float value = (float)steps / (float)column->steps;
    if (value < column->low || value > column->high)
        return false;
    if (column->kind == COLUMN_FLOAT)
        *(float *)member = value;
    else if (column->kind == COLUMN_INT)
        *(int *)member = steps;
    else
        *(bool *)member = steps;
    return true;
}

static void take_differences(uint32_t *values, int count, int lag) {
    for (int i = count - 1; lag && i >= lag; i--)
        values[i] -= values[i - lag];
}

static void undo_differences(uint32_t *values, int count, int lag) {
    for (int i = lag; lag && i < count; i++)
        values[i] += values[i - lag];
}

void table_write(const Table *table, const void *items, int count, int row_length, Buffer *out) {
    uint32_t *values = memory_alloc((size_t)count, sizeof(uint32_t));
    for (const Column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        for (int i = 0; i < count; i++)
            values[i] = (uint32_t)get_steps(
                column, (const char *)items + (size_t)i * table->item_size + column->offset);
        for (int pass = 0; pass <= column->order; pass++)
            take_differences(values, count, pass ? 1 : row_length);
        for (int i = 0; i < count; i++)
            buffer_put_varint(out, zigzag_encode((int32_t)values[i]));
    }
    free(values);
}

void *table_read(const Table *table, int count, int row_length, Reader *reader) {
    if (reader->failed || (size_t)count * (size_t)table->column_count > reader->rest.size) {
        reader->failed = true;
        return NULL;
    }
    char *items = memory_alloc((size_t)count + 1, table->item_size);
    uint32_t *values = memory_alloc((size_t)count, sizeof(uint32_t));
    for (const Column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        for (int i = 0; i < count; i++)
            values[i] = (uint32_t)zigzag_decode((uint32_t)reader_varint(reader));
        for (int pass = 0; pass <= column->order; pass++)
            undo_differences(values, count, pass ? 1 : row_length);
        for (int i = 0; i < count; i++)
            if (!set_steps(column, items + (size_t)i * table->item_size + column->offset,
                           (int32_t)values[i]))
                reader->failed = true;
    }
    free(values);
    return items;
}
