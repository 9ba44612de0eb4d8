#include "common/replay/chunk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    CHUNK_MARK = 0xc5,
    ORDINARY_LARGEST_BYTES = 1 << 20,
    WINDOW_BYTES = 32768,
    CHECKED_HEAD_BYTES = CHUNK_HEAD_BYTES - 2,
};

/* As in PNG, the odd bytes expose a transfer that strips the high bit or changes line endings. */
static const uint8_t magic[8] = {0x89, 'C', 'H', 'R', '\r', '\n', 0x1a, '\n'};

void signature_write(Buffer *out) {
    buffer_append(out, magic, sizeof magic);
    buffer_put_uint(out, RECORDING_VERSION, 4);
}

bool signature_check(Bytes start, Error *error) {
    Reader reader = {start};
    const uint8_t *found = reader_take(&reader, sizeof magic);
    uint64_t version = reader_uint(&reader, 4);
    if (start.size == 0)
        return error_set(error, "empty, so not a Chicane recording");
    if (reader.failed || memcmp(found, magic, sizeof magic) != 0 || version == 0)
        return error_set(error, "not a Chicane recording");
    if (version > RECORDING_VERSION)
        return error_set(
            error,
            "recording format %u is newer than format %d, which Chicane " CHICANE_VERSION " reads",
            (unsigned)version, RECORDING_VERSION);
    return true;
}

static uint32_t checksum(const uint8_t *data, size_t size) {
    return (uint32_t)crc32_z(0, data, size);
}

void chunk_write(Buffer *out, int type, int32_t tick, Bytes payload) {
    size_t start = out->size;
    buffer_put_uint(out, CHUNK_MARK, 1);
    buffer_put_uint(out, (uint64_t)type, 1);
    buffer_put_uint(out, payload.size, 4);
    buffer_put_uint(out, (uint64_t)tick, 4);
    buffer_put_uint(out, checksum(payload.data, payload.size), 4);
    buffer_put_uint(out, checksum(out->data + start, CHECKED_HEAD_BYTES), 2);
    buffer_append(out, payload.data, payload.size);
}

ChunkState chunk_parse(Bytes bytes, Chunk *chunk) {
    *chunk = (Chunk){.size = CHUNK_HEAD_BYTES};
    if (bytes.size && bytes.data[0] != CHUNK_MARK)
        return CHUNK_BAD_HEAD;
    if (bytes.size < CHUNK_HEAD_BYTES)
        return CHUNK_SHORT;
    Reader reader = {bytes};
    int type = (int)(reader_uint(&reader, 2) >> 8);
    uint64_t size = reader_uint(&reader, 4), tick = reader_uint(&reader, 4);
    uint64_t payload_check = reader_uint(&reader, 4), head_check = reader_uint(&reader, 2);
    bool large = type == CHUNK_SETUP || type == CHUNK_INDEX;
    if (size > (large ? CHUNK_LARGEST_BYTES : ORDINARY_LARGEST_BYTES) ||
        tick > RECORDING_LAST_TICK ||
        head_check != (checksum(bytes.data, CHECKED_HEAD_BYTES) & UINT16_MAX))
        return CHUNK_BAD_HEAD;
    *chunk = (Chunk){type, (int32_t)tick, {reader.rest.data, size}, CHUNK_HEAD_BYTES + size};
    if (reader.rest.size < size)
        return CHUNK_SHORT;
    return checksum(reader.rest.data, size) == payload_check ? CHUNK_INTACT : CHUNK_BAD_PAYLOAD;
}

bool chunk_file_open(ChunkFile *file, const char *path, Error *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    *file = (ChunkFile){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    file->size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) || error_set(error, "%s, not a recording",
                                                S_ISDIR(status.st_mode) ? "a folder" : "a stream");
}

void chunk_file_measure(ChunkFile *file) {
    struct stat status;
    if (fstat(file->descriptor, &status) == 0)
        file->size = (uint64_t)status.st_size;
}

void chunk_file_close(ChunkFile *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    buffer_free(&file->window);
}

void chunk_file_append(ChunkFile *file, Bytes bytes) {
    buffer_append(&file->window, bytes.data, bytes.size);
    file->size += bytes.size;
}

void chunk_file_forget(ChunkFile *file, size_t size) {
    file->window.size -= size;
    file->window_offset += size;
    memmove(file->window.data, file->window.data + size, file->window.size);
}

static void fill_window(ChunkFile *file, uint64_t offset, size_t size) {
    if (file->window.capacity > 2 * (size_t)ORDINARY_LARGEST_BYTES)
        buffer_free(&file->window);
    file->window.size = 0;
    file->window_offset = offset;
    ssize_t got = pread(file->descriptor, buffer_extend(&file->window, size), size, (off_t)offset);
    file->window.size = got > 0 ? (size_t)got : 0;
}

Bytes chunk_file_read(ChunkFile *file, uint64_t offset, size_t size) {
    if (offset >= file->size || (file->descriptor < 0 && offset < file->window_offset))
        return (Bytes){0};
    uint64_t left = file->size - offset;
    size = size < left ? size : left;
    if (offset < file->window_offset || offset + size > file->window_offset + file->window.size)
        fill_window(file, offset, size > WINDOW_BYTES ? size : WINDOW_BYTES);
    size_t skipped = offset - file->window_offset, held = file->window.size - skipped;
    return (Bytes){file->window.data + skipped, held < left ? held : left};
}

ChunkState chunk_file_parse(ChunkFile *file, uint64_t offset, Chunk *chunk) {
    ChunkState state = chunk_parse(chunk_file_read(file, offset, CHUNK_HEAD_BYTES), chunk);
    if (state == CHUNK_SHORT && offset + chunk->size <= file->size)
        state = chunk_parse(chunk_file_read(file, offset, chunk->size), chunk);
    return state;
}

static size_t bytes_to_next_mark(ChunkFile *file, uint64_t offset) {
    Bytes rest = chunk_file_read(file, offset + 1, 1);
    const uint8_t *mark = rest.size ? memchr(rest.data, CHUNK_MARK, rest.size) : NULL;
    return 1 + (mark ? (size_t)(mark - rest.data) : rest.size);
}

bool chunk_file_next(ChunkFile *file, ChunkWalk *walk, uint64_t end, Chunk *chunk) {
    while (walk->offset < end) {
        ChunkState state = chunk_file_parse(file, walk->offset, chunk);
        if (state == CHUNK_SHORT)
            return false;
        if (state == CHUNK_INTACT) {
            walk->offset += chunk->size;
            return true;
        }
        /* If bytes were lost, the next chunk starts inside this one's payload. Looking there is
         * rationed, or heads nested in one another would take quadratic time. */
        if (state == CHUNK_BAD_PAYLOAD)
            walk->wasted_bytes += chunk->size;
        bool rationed = walk->wasted_bytes > 4 * walk->damaged_bytes + ORDINARY_LARGEST_BYTES;
        size_t step = state == CHUNK_BAD_PAYLOAD && rationed
                          ? chunk->size
                          : bytes_to_next_mark(file, walk->offset);
        walk->offset += step;
        walk->damaged_bytes += step;
    }
    return false;
}
