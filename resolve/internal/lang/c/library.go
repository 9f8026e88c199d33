package c

import (
	"strings"
	"sync"
)

const systemHeaders = `assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdalign stdarg stdatomic stdbool stddef
stdint stdio stdlib string strings threads time uchar wchar wctype unistd fcntl dirent dlfcn pthread poll pwd grp regex sched semaphore termios
syslog netdb malloc memory getopt glob fnmatch iconv err error elf endian features io direct process windows zlib`

// libraryNames are the C library's names that projects most often define again for other platforms.
var libraryNames = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(`abort abs access assert atexit atoi atol bsearch calloc chdir chmod close closedir dup dup2 errno exit fclose
		fcntl fflush fgets fileno fopen fprintf fputs fread free fseek fstat fsync ftell ftruncate fwrite getcwd getenv getopt getpid gettimeofday gmtime
		gmtime_r ioctl isalnum isalpha isatty isdigit islower isprint isspace isupper isxdigit link localtime localtime_r lseek lstat malloc memchr memcmp
		memcpy memmem memmove memset mkdir mkstemp mmap munmap offsetof open opendir pipe poll printf putchar puts qsort rand read readdir readlink realloc
		realpath recv remove rename rmdir select send setenv sleep snprintf socket sprintf sscanf stat strcasecmp strcat strchr strcmp strcpy strdup strerror
		strftime strlcat strlcpy strlen strncasecmp strncat strncmp strncpy strndup strnlen strrchr strsep strstr strtod strtok strtok_r strtol strtoll strtoul
		strtoull symlink time tolower toupper unlink usleep va_arg va_copy va_end va_start vfprintf vsnprintf write
		pollfd ifaddrs timeval timespec sockaddr sockaddr_in sockaddr_in6 sockaddr_storage addrinfo dirent iovec tm passwd rusage termios
		S_ISDIR S_ISLNK S_ISREG S_ISCHR S_ISBLK S_ISFIFO S_ISSOCK WEXITSTATUS htonl htons ntohl ntohs`) {
		set[name] = true
	}
	return set
})
