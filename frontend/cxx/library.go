package cxx

import (
	"math"

	"github.com/pegaa/pegaa/frontend/ir"
)

// inputVariables are the standard input streams.
const inputVariables = " stdin __stdinp _ZSt3cin _ZSt4wcin _ZNSt3__13cinE _ZNSt3__14wcinE "

// customStreams is what a program mentions if its streams may run its own code, or throw.
const customStreams = `_ZTISt15basic_streambufIcSt11char_traitsIcEE _ZTINSt3__115basic_streambufIcNS_11char_traitsIcEEEE
	_ZTINSt6locale5facetE _ZTISt8numpunctIcE _ZTINSt7__cxx118numpunctIcEE
	_ZNSt9basic_iosIcSt11char_traitsIcEE10exceptionsESt12_Ios_Iostate`

// customFiles is what a program mentions if a FILE may run its own code, or write its variables.
const customFiles = `fopencookie funopen fmemopen open_memstream open_wmemstream`

// Sets of arguments, by position.
const (
	arg0 ir.Args = 1 << iota
	arg1
)

// families is what is known of the C++ library and the runtime, and of those functions of the C library whose work is followed; libc.txt has the others.
// Among prefixes the first match counts. A function is listed under Needs only if it faults on null whatever its other arguments are.
func families() []family {
	return []family{
		// Memory.
		{model: ir.Model{Effect: ir.Allocate, Family: ir.Malloc}, names: `malloc valloc pvalloc`},
		{model: ir.Model{Effect: ir.Allocate, Family: ir.New}, names: `_Znw# _Znw#RKSt9nothrow_t _Znw#St11align_val_t _Znw#St11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Allocate, Family: ir.NewArray}, names: `_Zna# _Zna#RKSt9nothrow_t _Zna#St11align_val_t _Zna#St11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Allocate}, names: `__cxa_allocate_exception`},
		{model: ir.Model{Effect: ir.AllocZero, Family: ir.Malloc}, names: `calloc`},
		{model: ir.Model{Effect: ir.Reallocate, Family: ir.Malloc}, names: `realloc`},
		{model: ir.Model{Effect: ir.Free, Family: ir.Malloc}, names: `free`},
		{model: ir.Model{Effect: ir.Free, Family: ir.New, Deletes: true}, names: `_ZdlPv _ZdlPv# _ZdlPv#St11align_val_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.New}, names: `_ZdlPvRKSt9nothrow_t _ZdlPvSt11align_val_t _ZdlPvSt11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.NewArray, Deletes: true}, names: `_ZdaPv# _ZdaPv#St11align_val_t`},
		{model: ir.Model{Effect: ir.Free, Family: ir.NewArray}, names: `_ZdaPv _ZdaPvRKSt9nothrow_t _ZdaPvSt11align_val_t _ZdaPvSt11align_val_tRKSt9nothrow_t`},
		{model: ir.Model{Effect: ir.Free}, names: `__cxa_free_exception`},
		{model: ir.Model{Effect: ir.Move, Returns: ir.First}, names: `llvm.memcpy memcpy memmove __memcpy_chk __memmove_chk`},
		{model: ir.Model{Effect: ir.Fill, Returns: ir.First}, names: `llvm.memset memset __memset_chk`},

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
		{model: ir.Model{Effect: ir.CopyText, Needs: arg0 | arg1, Writes: arg0, Returns: ir.First}, names: `strcpy`},
		{model: ir.Model{Effect: ir.Classify, Class: "09"}, names: `isdigit`},
		{model: ir.Model{Effect: ir.Classify, Class: "09afAF"}, names: `isxdigit`},
		{model: ir.Model{Effect: ir.Classify, Class: "azAZ"}, names: `isalpha`},
		{model: ir.Model{Effect: ir.Classify, Class: "azAZ09"}, names: `isalnum`},
		{model: ir.Model{Effect: ir.Classify, Class: "az"}, names: `islower`},
		{model: ir.Model{Effect: ir.Classify, Class: "AZ"}, names: `isupper`},
		{model: ir.Model{Effect: ir.Classify, Class: "\t\r  "}, names: `isspace`},

		// What the stand-ins cannot write out.
		{model: ir.Model{Effect: ir.Allocate, Family: ir.Malloc, Returns: ir.NotNull}, names: `pegaa.allocate`}, // its failure is told in another way
		{model: ir.Model{Source: ir.Hidden, Max: math.MaxInt32}, names: `pegaa.count`},
		{model: ir.Model{Source: ir.Input, Reads: arg0, Writes: arg0}, names: `pegaa.fills`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St12system_error", names: `pegaa.refuses`},

		// Functions that change nothing that the program can see.
		{names: `__dynamic_cast __cxa_guard_abort _ZSt11_Hash_bytesPKv## _ZNSt3__119__thread_local_dataEv
			_ZNSt8ios_base15sync_with_stdioEb _ZNSt3__18ios_base15sync_with_stdioEb
			__ubsan_handle_* _ZNSaI* _ZNSt8ios_base4Init* _ZNSt9exceptionD* _ZNSt3__119__shared_weak_countD* _ZNSt3__114__shared_countD*`},
		{model: ir.Model{Returns: ir.Zero, Keeps: ir.ArgsFrom(0)}, names: `atexit __cxa_atexit __cxa_thread_atexit setjmp _setjmp __sigsetjmp pthread_setspecific`},
		{model: ir.Model{Returns: ir.Zero}, names: `pthread_mutex_init pthread_mutex_destroy pthread_detach
			_ZNSt3__15mutexD* _ZNSt3__115__thread_struct* _ZNSt6thread6_StateD* _ZNSt3__16threadD*`},
		{model: ir.Model{Returns: ir.Zero}, names: `_ZNSt3__116__constrain_hash*`, replaces: true}, // one bucket will do
		{model: ir.Model{Effect: ir.Text, Text: &ir.TextCall{Op: ir.Hash, Into: -1}}, names: `_ZNSt3__113__hash_memoryEPKv#`},
		{model: ir.Model{Returns: ir.First}, names: `__cxa_get_exception_ptr`},
		{model: ir.Model{Effect: ir.Print, Returns: ir.First}, unless: customStreams, names: `
			_ZNSols* _ZStls* _ZSt4endl* _ZSt5flush* _ZSt16__ostream_insert* _ZNSo3put* _ZNSo5write* _ZNSo5flush* _ZNSo9_M_insert*
			_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEEls* _ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE3put*
			_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5flush*`},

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
		{model: ir.Model{Effect: ir.Raise}, raises: "St14overflow_error", names: `_ZSt22__throw_overflow_errorPKc`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St15underflow_error", names: `_ZSt23__throw_underflow_errorPKc`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St11range_error", names: `_ZSt19__throw_range_errorPKc`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St12domain_error", names: `_ZSt20__throw_domain_errorPKc`},
		{model: ir.Model{Effect: ir.Raise}, raises: "St13runtime_error", names: `_ZSt21__throw_runtime_errorPKc`},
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
