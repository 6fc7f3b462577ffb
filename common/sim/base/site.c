#include "site.h"

#include <limits.h>
#include <unistd.h>

static LIST(Site *) sites;

/// A path as the user would type it: relative, when it is below the working directory.
static const char *shorten(const char *path)
{
    static char folder[PATH_MAX];
    if (!*folder && !getcwd(folder, sizeof folder))
        return path;
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

Site *site_at(const char *path, unsigned line)
{
    const char *file = shorten(path);
    for (size_t i = sites.count; i-- > 0;)
        if (sites.items[i]->line == line && strcmp(sites.items[i]->file, file) == 0)
            return sites.items[i];

    Site *site = allocate(1, sizeof *site);
    *site = (Site){.file = copy_text(file, strlen(file)), .line = line, .id = site_count()};
    site->in_library = is_library_file(path);
    APPEND(sites, site);
    return site;
}

Site *site_by_id(uint32_t id)
{
    return sites.items[id];
}

uint32_t site_count(void)
{
    return (uint32_t)sites.count;
}

Phrase name_site(const Site *site)
{
    return phrase("%s:%u", site->file, site->line);
}

bool is_library_file(const char *path)
{
    if (strncmp(path, "/usr/include/", 13) == 0 || strncmp(path, "/usr/lib/", 9) == 0)
        return true;
    for (const char *at = path; (at = strstr(at, "/include/")); at++) {
        char landmark[PATH_MAX];
        snprintf(landmark, sizeof landmark, "%.*s/include/cuda_runtime.h", (int)(at - path), path);
        if (access(landmark, F_OK) == 0)
            return true;
    }
    return false;
}
