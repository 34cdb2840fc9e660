package cxx

import (
	_ "embed"
	"math"

	"github.com/pegaa/pegaa/frontend/ir"
)

// StandInPath is the name under which StandIns must be read.
const StandInPath = "<stand-ins>"

// StandIns is LLVM IR for the library functions that are better run than described.
var StandIns = containers + runtime

var (
	//go:embed containers.ll
	containers string
	//go:embed runtime.ll
	runtime string
)

// inputVariables are the standard input streams.
const inputVariables = " stdin __stdinp _ZSt3cin _ZSt4wcin _ZNSt3__13cinE _ZNSt3__14wcinE "

// customStreams is what a program mentions if its streams may run its own code, or throw.
const customStreams = `_ZTISt15basic_streambufIcSt11char_traitsIcEE _ZTINSt3__115basic_streambufIcNS_11char_traitsIcEEEE
	_ZTINSt6locale5facetE _ZTISt8numpunctIcE _ZTINSt7__cxx118numpunctIcEE
	_ZNSt9basic_iosIcSt11char_traitsIcEE10exceptionsESt12_Ios_Iostate`

// Sets of arguments, by position.
const (
	arg0 ir.Args = 1 << iota
	arg1
	arg2
)

// families is all that is known of the C and C++ libraries. Among prefixes the first match counts.
// A function is listed under Needs only if it faults on null whatever its other arguments are.
func families() []family {
	return []family{
		// Memory.
		{model: ir.Model{Effect: ir.Allocate, Family: ir.Malloc}, names: `malloc valloc`},
		{model: ir.Model{Effect: ir.Allocate, Family: ir.New}, names: `_Znwm _Znwj _ZnwmRKSt9nothrow_t _ZnwjRKSt9nothrow_t
			_ZnwmSt11align_val_t _ZnwjSt11align_val_t _ZnwmSt11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Allocate, Family: ir.NewArray}, names: `_Znam _Znaj _ZnamRKSt9nothrow_t _ZnajRKSt9nothrow_t
			_ZnamSt11align_val_t _ZnajSt11align_val_t _ZnamSt11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Allocate}, names: `__cxa_allocate_exception`},
		{model: ir.Model{Effect: ir.AllocZero, Family: ir.Malloc}, names: `calloc`},
		{model: ir.Model{Effect: ir.Reallocate, Family: ir.Malloc}, names: `realloc`},
		{model: ir.Model{Effect: ir.Free, Family: ir.Malloc}, names: `free`},
		{model: ir.Model{Effect: ir.Free, Family: ir.New, Deletes: true}, names: `_ZdlPv _ZdlPvm _ZdlPvj _ZdlPvmSt11align_val_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.New}, names: `_ZdlPvRKSt9nothrow_t _ZdlPvSt11align_val_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.NewArray, Deletes: true}, names: `_ZdaPvm _ZdaPvj _ZdaPvmSt11align_val_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.NewArray}, names: `_ZdaPv _ZdaPvRKSt9nothrow_t _ZdaPvSt11align_val_t`},
		{model: ir.Model{Effect: ir.Free}, names: `__cxa_free_exception`},
		{model: ir.Model{Effect: ir.Close, Source: ir.Hidden}, names: `close closedir`},
		{model: ir.Model{Effect: ir.Close, Source: ir.Hidden, Needs: arg0}, names: `fclose pclose`},
		{model: ir.Model{Effect: ir.Reopen, Source: ir.Hidden, Keeps: arg0}, names: `dup2 dup3`},
		{model: ir.Model{Effect: ir.Move, Returns: ir.First}, names: `llvm.memcpy memcpy memmove __memcpy_chk __memmove_chk`},
		{model: ir.Model{Effect: ir.Fill, Returns: ir.First}, names: `llvm.memset memset __memset_chk`},
		{model: ir.Model{Writes: arg0}, names: `posix_memalign bzero explicit_bzero`},

		// Text.
		{model: onStrings(ir.Order, 0, ir.Terminated), names: `strcmp`},
		{model: onBlocks(ir.Limited), names: `strncmp`},
		{model: onBlocks(ir.Counted), names: `memcmp bcmp`},
		{model: onStrings(ir.Size, 0, ir.NoText), names: `strlen`},
		{model: onStrings(ir.Ask, ir.Number, ir.NoText), names: `atoi atol atoll`},
		{model: onStrings(ir.Ask, ir.Span, ir.Terminated), names: `strspn`},
		{model: onStrings(ir.Ask, ir.OtherSpan, ir.Terminated), names: `strcspn`},
		{model: onStrings(ir.Locate, ir.FirstIndex, ir.Byte), names: `strchr`},
		{model: onStrings(ir.Locate, ir.LastIndex, ir.Byte), names: `strrchr`},
		{model: onStrings(ir.Locate, ir.FirstIndex, ir.Terminated), names: `strstr`},
		{model: onStrings(ir.Locate, ir.FirstOf, ir.Terminated), names: `strpbrk`},
		{model: ir.Model{Effect: ir.Duplicate, Family: ir.Malloc, Needs: arg0}, names: `strdup`},
		{model: ir.Model{Effect: ir.Duplicate, Family: ir.Malloc}, names: `strndup`},
		{model: ir.Model{Needs: arg0}, names: `atof wcslen puts vprintf`},
		{model: ir.Model{Needs: arg0, Format: arg0}, names: `printf`},
		{model: ir.Model{Needs: arg0 | arg1, Format: arg1}, names: `fprintf`},
		{model: ir.Model{Needs: arg0 | arg1}, names: `strcasecmp strcoll wcscmp wcscasecmp fputs vfprintf`},
		{model: ir.Model{Needs: arg0, Returns: ir.Inside}, names: `wcschr wcsstr`},
		{model: ir.Model{Reads: arg0, Returns: ir.Inside}, names: `memchr memrchr`},
		{model: ir.Model{Reads: arg0 | arg1}, names: `strncasecmp wmemcmp`},
		{model: ir.Model{Source: ir.Hidden, Reads: arg0}, names: `strnlen`},
		{model: ir.Model{Source: ir.Input, Reads: arg0, Count: arg2, Max: math.MaxInt32}, names: `fwrite`},
		{model: ir.Model{Source: ir.Input, Reads: arg1, Count: arg2, Min: -1, Max: math.MaxInt32}, names: `write send`},
		{model: ir.Model{Needs: arg0 | arg1, Writes: arg0, Returns: ir.First}, names: `strcat wcscpy`},
		{model: ir.Model{Effect: ir.CopyText, Needs: arg0 | arg1, Writes: arg0, Returns: ir.First}, names: `strcpy`},
		{model: ir.Model{Effect: ir.Classify, Class: "09"}, names: `isdigit`},
		{model: ir.Model{Effect: ir.Classify, Class: "09afAF"}, names: `isxdigit`},
		{model: ir.Model{Effect: ir.Classify, Class: "azAZ"}, names: `isalpha`},
		{model: ir.Model{Effect: ir.Classify, Class: "azAZ09"}, names: `isalnum`},
		{model: ir.Model{Effect: ir.Classify, Class: "az"}, names: `islower`},
		{model: ir.Model{Effect: ir.Classify, Class: "AZ"}, names: `isupper`},
		{model: ir.Model{Effect: ir.Classify, Class: "\t\r  "}, names: `isspace`},
		{model: ir.Model{Reads: arg1, Writes: arg0, Returns: ir.First}, names: `strncpy strncat wmemcpy wmemmove wmemset __strcpy_chk __strcat_chk __strncpy_chk`},
		{model: ir.Model{Writes: arg0, Format: arg1}, names: `sprintf`},
		{model: ir.Model{Writes: arg0, Format: arg2}, names: `snprintf`},
		{model: ir.Model{Writes: arg0}, names: `vsprintf vsnprintf strftime __sprintf_chk __snprintf_chk __vsnprintf_chk`},
		{model: ir.Model{Needs: arg0, Writes: arg1, Returns: ir.Parsed}, names: `strtol strtoll strtoul strtoull strtod strtof strtold
			__isoc23_strtol __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull`},
		{model: ir.Model{Needs: arg0, Format: arg1, Writes: ir.ArgsFrom(2), Returns: ir.Items}, names: `sscanf __isoc99_sscanf __isoc23_sscanf`},

		// Functions that change nothing that the program can see. What errno holds is never known.
		{names: `strerror putchar putc fputc fflush perror
			__printf_chk __fprintf_chk __vfprintf_chk setlocale fileno srand sleep usleep getpid getpagesize
			isblank iscntrl isgraph isprint ispunct tolower toupper
			abs labs llabs sqrt sqrtf pow powf exp expf log logf log2 log10 sin sinf cos cosf tan asin acos atan atan2
			hypot fmod floor ceil round lround trunc nextafter ldexp htons htonl ntohs ntohl aligned_alloc memalign
			__errno_location __error __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc __dynamic_cast
			pthread_equal __cxa_guard_abort _ZSt11_Hash_bytesPKvmm _ZNSt3__119__thread_local_dataEv
			_ZNSt8ios_base15sync_with_stdioEb _ZNSt3__18ios_base15sync_with_stdioEb
			__ubsan_handle_* _ZNSaI* _ZNSt8ios_base4Init* _ZNSt9exceptionD* _ZNSt3__119__shared_weak_countD* _ZNSt3__114__shared_countD*`},
		{model: ir.Model{Returns: ir.Zero, Keeps: ir.ArgsFrom(0)}, names: `setvbuf atexit __cxa_atexit __cxa_thread_atexit setjmp _setjmp __sigsetjmp
			pthread_setspecific`},
		{model: ir.Model{Returns: ir.Zero}, names: `pthread_mutex_init pthread_mutex_destroy pthread_detach
			_ZNSt3__15mutexD* _ZNSt3__115__thread_struct* _ZNSt6thread6_StateD* _ZNSt3__16threadD*`},
		{model: ir.Model{Returns: ir.Zero}, names: `_ZNSt3__116__constrain_hash*`, replaces: true}, // one bucket will do
		{model: ir.Model{Effect: ir.Text, Text: &ir.TextCall{Op: ir.Hash, Into: -1}}, names: `_ZNSt3__113__hash_memoryEPKvm`},
		{model: ir.Model{Returns: ir.First}, names: `__cxa_get_exception_ptr`},
		{model: ir.Model{Effect: ir.Print, Returns: ir.First}, unless: customStreams, names: `
			_ZNSols* _ZStls* _ZSt4endl* _ZSt5flush* _ZSt16__ostream_insert* _ZNSo3put* _ZNSo5write* _ZNSo5flush* _ZNSo9_M_insert*
			_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEEls* _ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE3put*
			_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5flush*`},

		// Input.
		{model: ir.Model{Source: ir.Input, Min: -1, Max: math.MaxUint8}, names: `getchar getchar_unlocked`},
		{model: ir.Model{Source: ir.Input, Needs: arg0, Min: -1, Max: math.MaxUint8}, names: `getc fgetc getc_unlocked`},
		{model: ir.Model{Source: ir.Input, Max: math.MaxInt32}, names: `rand random lrand48`},
		{model: ir.Model{Source: ir.Input, Writes: arg0, Size: arg1 | arg2, Count: arg2, Max: math.MaxInt32}, names: `fread`},
		{model: ir.Model{Source: ir.Hidden, Writes: arg0}, names: `time clock`},
		{model: ir.Model{Effect: ir.Open, Source: ir.Setting, Needs: arg0}, names: `fopen fopen64 open open64 creat opendir popen`},
		{model: ir.Model{Effect: ir.Open, Source: ir.Input}, names: `tmpfile dup socket openat`},
		{model: ir.Model{Effect: ir.Open, Source: ir.Input, Needs: arg0, Writes: arg0}, names: `mkstemp mkstemp64 mkostemp mkstemps`},
		{model: ir.Model{Effect: ir.Open, Source: ir.Input, Writes: arg1 | arg2}, names: `accept`},
		{model: ir.Model{Effect: ir.OpenPair, Writes: arg0}, names: `pipe pipe2`},
		{model: ir.Model{Source: ir.Input, Min: -1}, names: `connect bind listen setsockopt fsync ftruncate`},
		{model: ir.Model{Source: ir.Hidden, Rewinds: true}, names: `fseek fseeko lseek lseek64 rewind`},
		{model: ir.Model{Source: ir.Hidden, Min: 1, Max: math.MaxInt64}, names: `pthread_self`},
		{model: ir.Model{Source: ir.Hidden, Writes: arg1}, names: `fstat fstat64`},
		{model: ir.Model{Source: ir.Hidden}, names: `ftell feof ferror readdir readdir64`},
		{model: ir.Model{Source: ir.Setting, Needs: arg0}, names: `getenv secure_getenv`},
		{model: ir.Model{Source: ir.Input, Reads: arg0 | arg1, Min: -1}, names: `setenv unsetenv clearenv`},
		{model: ir.Model{Source: ir.Input, Reads: arg0, Keeps: arg0, Min: -1}, names: `putenv`},
		{model: ir.Model{Source: ir.Input, Writes: arg1, Size: arg2, Count: arg2, Min: -1, Max: math.MaxInt32}, names: `read pread recv`},
		{model: ir.Model{Source: ir.Input, Needs: arg2, Writes: arg0, Count: arg1, Returns: ir.Line}, names: `fgets`},
		{model: ir.Model{Source: ir.Input, Format: arg0, Writes: ir.ArgsFrom(1), Returns: ir.Items}, names: `scanf __isoc99_scanf __isoc23_scanf`},
		{model: ir.Model{Source: ir.Input, Needs: arg0, Format: arg1, Writes: ir.ArgsFrom(2), Returns: ir.Items}, names: `fscanf __isoc99_fscanf __isoc23_fscanf`},

		// Static initialisation and exceptions.
		{model: ir.Model{Effect: ir.Assume}, names: `llvm.assume`},
		{model: ir.Model{Effect: ir.Once}, names: `__cxa_guard_acquire`},
		{model: ir.Model{Effect: ir.OnceDone}, names: `__cxa_guard_release`},
		{model: ir.Model{Effect: ir.Throw}, names: `__cxa_throw`},
		{model: ir.Model{Effect: ir.Rethrow}, names: `__cxa_rethrow`},
		{model: ir.Model{Effect: ir.Capture, Writes: arg0}, names: `_ZSt17current_exceptionv`},
		{model: ir.Model{Effect: ir.Relaunch}, names: `_ZSt17rethrow_exceptionSt13exception_ptr _ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE`},
		{names: `_ZNSt15__exception_ptr13exception_ptr9_M_addrefEv _ZNSt15__exception_ptr13exception_ptr10_M_releaseEv _ZNSt13exception_ptrD*`},
		{model: ir.Model{Effect: ir.BeginCatch}, names: `__cxa_begin_catch`},
		{model: ir.Model{Effect: ir.EndCatch}, names: `__cxa_end_catch`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St8bad_cast", names: `__cxa_bad_cast`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St10bad_typeid", names: `__cxa_bad_typeid`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St12out_of_range", names: `_ZSt20__throw_out_of_rangePKc _ZSt24__throw_out_of_range_fmtPKcz`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St16invalid_argument", names: `_ZSt24__throw_invalid_argumentPKc`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St17bad_function_call", names: `_ZSt25__throw_bad_function_callv`},
		{model: ir.Model{Effect: ir.Terminate}, names: `__clang_call_terminate`},
		{model: ir.Model{Effect: ir.Terminate}, names: `__cxa_call_unexpected`, unless: `_ZSt14set_unexpectedPFvvE`},
		{model: ir.Model{Effect: ir.PureVirtual}, names: `__cxa_pure_virtual`},
		{model: ir.Model{Effect: ir.Exit}, names: `llvm.trap llvm.debugtrap llvm.ubsantrap exit _exit _Exit quick_exit abort longjmp _longjmp siglongjmp __longjmp_chk
			__assert_fail __assert_rtn __stack_chk_fail __cxa_deleted_virtual
			__cxa_throw_bad_array_new_length _ZSt9terminatev
			_ZSt19__throw_logic_errorPKc _ZSt20__throw_system_errori
			_ZSt21__glibcxx_assert_fail* _ZNSt3__122__libcpp_verbose_abort*`},

		// Where other threads get to run.
		{model: ir.Model{Effect: ir.Lock, Returns: ir.Zero}, names: `pthread_mutex_lock _ZNSt3__15mutex4lockEv`},
		{model: ir.Model{Effect: ir.Unlock, Returns: ir.Zero}, names: `pthread_mutex_unlock _ZNSt3__15mutex6unlockEv`},
		{model: ir.Model{Effect: ir.Await, Writes: arg1, Returns: ir.Zero}, names: `pthread_join`},
		{model: ir.Model{Effect: ir.Yields, Returns: ir.Zero}, names: `pthread_create pthread_once pthread_cond_wait`},
		{model: ir.Model{Effect: ir.Yields}, names: `_ZNSt6thread* _ZNSt18condition_variable* _ZNSt28__atomic_futex* _ZNSt13__future_base*
			_ZNSt3__16thread* _ZNSt3__15mutex* _ZNSt3__115recursive_mutex* _ZNSt3__111timed_mutex* _ZNSt3__119__shared_mutex_base* _ZNSt3__118shared_timed_mutex*
			 _ZNSt3__118condition_variable* _ZNSt3__111__call_once* _ZNSt3__117__assoc_sub_state*`},
	}
}

// onStrings models a function whose first argument is a C string.
func onStrings(op ir.TextOp, query ir.Query, second ir.OperandKind) ir.Model {
	t := &ir.TextCall{Op: op, Query: query, Into: -1, A: ir.Operand{Kind: ir.Terminated}}
	m := ir.Model{Effect: ir.Text, Text: t, Needs: arg0}
	if second != ir.NoText {
		t.B = ir.Operand{Kind: second, Arg: 1}
	}
	if second == ir.Terminated {
		m.Needs |= arg1
	}
	if op == ir.Locate {
		m.Returns = ir.Inside
	}
	return m
}

// onBlocks models a function that orders two texts, of which its third argument gives the size.
func onBlocks(kind ir.OperandKind) ir.Model {
	return ir.Model{Effect: ir.Text, Text: &ir.TextCall{
		Op: ir.Order, Into: -1, A: ir.Operand{Kind: kind, Count: 2}, B: ir.Operand{Kind: kind, Arg: 1, Count: 2},
	}}
}
