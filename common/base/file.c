#include "common/base/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BLOCK_BYTES = 65536 };

static bool system_error(const char *path, Error *error) {
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool size_error(const char *path, size_t max_bytes, Error *error) {
    return error_set(error, "%s: larger than the limit of %g MiB", path,
                     (double)max_bytes / (1 << 20));
}

/* A file's size is only a hint: it may be a pipe, or growing. */
static bool read_stream(FILE *stream, size_t max_bytes, Buffer *contents) {
    struct stat status;
    size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0, total = 0;
    if (expected > max_bytes)
        return false;
    for (size_t block = expected + 1; total <= max_bytes; block = READ_BLOCK_BYTES) {
        size_t got = fread(buffer_extend(contents, block), 1, block, stream);
        contents->size -= block - got;
        total += got;
        if (got < block)
            break;
    }
    return total <= max_bytes;
}

bool file_read(const char *path, size_t max_bytes, Buffer *contents, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return system_error(path, error);
    bool ok = read_stream(stream, max_bytes, contents)
                  ? !ferror(stream) || system_error(path, error)
                  : size_error(path, max_bytes, error);
    fclose(stream);
    return ok;
}

static bool starts_with(const Buffer *text, const char *mark) {
    return text->size >= strlen(mark) && memcmp(text->data, mark, strlen(mark)) == 0;
}

static bool convert_utf16(const char *path, Buffer *text, Error *error) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return system_error(path, error);
    Buffer converted = {0};
    size_t left = text->size, room = left / 2 * 3; /* two bytes become three at most */
    char *from = (char *)text->data, *to = (char *)buffer_extend(&converted, room);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    converted.size -= room;
    size_t reached = text->size - left;
    buffer_free(text);
    *text = converted;
    return left == 0 ||
           error_set(error, "%s: its UTF-16 text is broken after %zu bytes", path, reached);
}

bool file_read_text(const char *path, size_t max_bytes, Buffer *text, Error *error) {
    static const char utf8_mark[] = "\xef\xbb\xbf";
    if (!file_read(path, max_bytes, text, error))
        return false;
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return convert_utf16(path, text, error) &&
               (text->size <= max_bytes || size_error(path, max_bytes, error));
    if (starts_with(text, utf8_mark)) {
        text->size -= strlen(utf8_mark);
        memmove(text->data, text->data + strlen(utf8_mark), text->size);
    }
    return true;
}

bool file_make_folder(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || error_set(error, "%s: not a folder", path);
    if (errno != ENOENT || !path[0] || strcmp(path, ".") == 0)
        return system_error(path, error);
    return file_make_folder(path_folder(path).text, error) &&
           (mkdir(path, 0777) == 0 || errno == EEXIST || system_error(path, error));
}

bool file_draft_open(FileDraft *draft, const char *path, Error *error) {
    *draft = (FileDraft){0};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    /* A link stays a link: its target is what gets replaced. */
    if (!exists || !realpath(path, draft->path.text))
        draft->path = path_format("%s", path);
    if (exists && !S_ISREG(status.st_mode)) {
        draft->stream = fopen(path, "wbe");
    } else {
        draft->temporary = path_format("%s.%d.part", draft->path.text, (int)getpid());
        draft->stream = fopen(draft->temporary.text, "wbxe");
        if (draft->stream && exists)
            fchmod(fileno(draft->stream), status.st_mode & 0777);
    }
    return draft->stream || system_error(path, error);
}

bool file_draft_commit(FileDraft *draft, Error *error) {
    bool ok = fflush(draft->stream) == 0 && !ferror(draft->stream);
    if (ok && draft->temporary.text[0])
        ok = fsync(fileno(draft->stream)) == 0 &&
             rename(draft->temporary.text, draft->path.text) == 0;
    if (!ok) {
        system_error(draft->path.text, error);
        file_draft_discard(draft);
        return false;
    }
    fclose(draft->stream);
    draft->stream = NULL;
    return true;
}

void file_draft_discard(FileDraft *draft) {
    if (!draft->stream)
        return;
    fclose(draft->stream);
    draft->stream = NULL;
    if (draft->temporary.text[0])
        unlink(draft->temporary.text);
}

bool file_write(const char *path, Bytes contents, Error *error) {
    FileDraft draft;
    if (!file_draft_open(&draft, path, error))
        return false;
    if (contents.size)
        fwrite(contents.data, 1, contents.size, draft.stream);
    return file_draft_commit(&draft, error);
}
