"""The sizes at which a backend changes its route. None changes a result, beyond rounding.

They count elements unless they say otherwise. `tests/fuzz/routes` checks both sides of each.
"""

# Blocks and threads
BLOCK = 1 << 16  # a block and its temporaries stay in the cache
PASS_BLOCK = 1 << 17  # the same, for passes with hardly any temporary
SHARED_BLOCK = 1 << 18  # threads queue for the interpreter between calls, which costs more than leaving the cache
WIDENED_BLOCK = 1 << 20  # half types are widened by blocks, so that a huge array needs no float32 twin
LARGE = 1 << 18  # from here on, blocks and threads repay their set-up
LARGE_PASS = 1 << 20  # the same, for copies and reductions, which run at the speed of memory
UFUNC_THREAD_BYTES = 2 << 20  # waking a thread takes about 50 microseconds
CHEAP_THREAD_BYTES = 6 << 20  # the same, for a function as cheap as an addition
WORTH_A_THREAD = 1 << 22  # multiply-adds
THREADED_BY_BLAS = 1 << 18  # multiply-adds: up to here, OpenBLAS wakes no thread of its own
THREADED_DOT = 10_000  # the same, for two vectors of doubles
THREADED_FACTORS = 1 << 10  # elements: the same, for LAPACK
FFT_THREADS = 1 << 16  # below, SciPy's workers cost more than they save

# Small arrays
SMALL = 1 << 10  # NumPy's own loop is quick and accurate enough, and one call beats several
FEW = 1 << 9  # a remembered table of positions beats slicing
FEW_INDICES = 1 << 11  # NumPy's general indexing beats the set-up of faster routes
FEW_UPDATES = 1 << 8  # so does `ufunc.at`
FEW_CHOICES = 1 << 8  # `putmask` starts sooner than `where`
FEW_CLASSES = 1 << 7  # one-hot rows are read from a remembered identity matrix
FEW_SEARCHES = 1 << 12  # `searchsorted` beats a search for all values at once
FEW_RANKS = 8  # a search for each of the largest values in turn beats partitioning
SMALL_MATRIX = 1 << 11  # `dot` starts sooner than `@`
WORTH_SPREADING = 1 << 13  # products: giving each element its row's sum costs less than broadcasting that sum
WORTH_CLIP = 1 << 11  # `clip` starts later than `maximum`, but has a SIMD loop
WORTH_A_POLYNOMIAL = 1 << 10  # a table or the C library starts sooner, but is several times slower for each element
WORTH_SPARSE = 1 << 16  # rows: a scatter of more repays loading SciPy
WORTH_SORTING = 1 << 16  # sorting rows by their targets beats `add.at`
FEW_PAIR_PRODUCTS = 1 << 22  # multiply-adds: one product, mostly of zeros, beats one for each tap of a sparse window
IRREGULAR = 1 << 13  # a processor cannot learn the pattern of a condition, so arithmetic beats a branch
WORTH_JOINING = 1 << 11  # an update of many such arrays runs once on all of them joined
FEW_MULTIPLICATIONS = 1 << 15  # up to here, integers gain nothing from a product in floats

# Rows. NumPy starts a loop for each, so short ones go side by side.
TINY_ROW = 4  # for elementwise ops and scatters
SHORT_RUN = 8  # for windows, channels and gathered rows
SHORT_ROW = 16  # for sums, norms and softmax
SHORT_SEARCH = 32  # for maxima and their positions
SHORT_REDUCTION = 1 << 7  # for other reductions, and for the pixels of one channel
MANY_ROWS = 64  # with fewer, setting them side by side does not pay
BAND_ROWS = 1 << 7  # only the square of a band that a triangle's edge crosses needs a mask
MANY_LINES = 1 << 8  # a scan advances this many lines at once
LONG_ROW = 1 << 9  # ufuncs copy broadcast rows that are shorter than their buffer

# Sums, which drift if too many terms are added one after another
SERIAL_TERMS = 64  # across rows
EINSUM_TERMS = 1 << 11  # along a row, where `einsum` keeps 16 or more running sums
DOT_TERMS = 1 << 12  # in a dot product, or a scan in float32

# Images
TILE_VALUES = 1 << 18  # a tile's patches stay in the cache
TILE_PLACES = 400  # with fewer, BLAS spends its time packing the weights
DEPTHWISE_TILE = 1 << 17  # results: they stay in the cache, and so does what they read
DEPTHWISE_RUN = 1 << 12  # `einsum` starts a loop for each run, and the filters are repeated to its length
DEPTHWISE_CHANNELS = 1 << 8  # with a stride, so many are a run by themselves, and joining pixels does not repay a copy
FEW_READS = 1 << 13  # one gather beats a pass for each tap
MANY_TAPS = 64  # from here on, `argmax` over each box is vectorised, and beats a pass for each tap
FEW_BOXES = 1 << 7  # it also does for so few results
READS_PER_PIXEL = 6  # beyond, one axis at a time is quicker than whole boxes
DENSE_ADVANTAGE = 1 << 7  # the multiply-adds that BLAS does in the time of one gathered tap
LONGEST_CACHED_AXIS = 1 << 11  # longer axes' tables would pile up when lengths vary

# Images and fixed weights
WINOGRAD_CHANNELS = 16  # with fewer, the transforms cost more than the products that they save
WINOGRAD_SQUARES = 24  # with fewer, the time goes into reading the larger filters
WINOGRAD_TILE_VALUES = 1 << 18  # a tile's transforms stay in the cache

# Sequences
QUERIES_IN_BLOCK = 1 << 7  # with fewer, BLAS is slow
FEW_ROWS = 16  # with fewer, a product's time goes into reading the other matrix
SEPARATE_ROWS = 3  # up to here, reading a large matrix once for each row beats packing it
LARGE_HALF_MATRIX = 1 << 14  # for a few rows, widening all of it would cost more than the product
WORTH_TRANSPOSING = 32  # rows: BLAS is twice as quick at small products if neither side is transposed
WORTH_A_COPY = 8  # steps that repay laying out a recurrence's weights
STATES_IN_CACHE = 1 << 14  # the steps whose slopes are prepared together

# torch
TORCH_TINY = 1 << 8  # torch and oneDNN spend ten microseconds around what takes NumPy one
TORCH_LARGE = 1 << 14  # NumPy's vectorised loops repay the crossing
TORCH_FEW_CHANNELS = 4  # oneDNN pads channels to 16, so on a few it does mostly idle work
TORCH_MANY_FLAGS = 1 << 12  # an extreme of bytes beats `any` and `all`
TORCH_OWN_STATISTICS = 1 << 15  # beyond, batch norm's are slow, or with channels last, inexact
TORCH_WORTH_REORDERING = 1 << 13  # pooling is vectorised only along last channels
TORCH_SCORES_IN_BLOCK = 1 << 19  # attention's scores stay in the cache
TORCH_NATIVE_STEPS = 4  # steps that repay the set-up of oneDNN's LSTM
TORCH_THREADED_PRODUCT = 1 << 13  # multiply-adds: MKL wakes threads that cost more than the product
TORCH_WORTH_OPENBLAS = 1 << 17  # multiply-adds: OpenBLAS beats MKL even on one thread
TORCH_MOST_FOR_OPENBLAS = 1 << 18  # multiply-adds: beyond, OpenBLAS wakes threads that compete with torch's
TORCH_NARROWEST_PANEL = 1 << 6  # columns that `embedding_bag` sums at a time: fewer leave its vectors idle
TORCH_WIDEST_PANEL = 1 << 10  # the same: more make it go over the rows several times
TORCH_WORTH_PACKING = 1 << 19  # multiply-adds that repay a call of oneDNN with packed weights
TORCH_WORTH_ONEDNN = 1 << 21  # the same, with weights that it must pack first
TORCH_WORTH_JOINING = 1 << 13  # as above; its calls cost more
TORCH_REUSED_BYTES = 2 << 20  # holes of this size strand much of the heap
TORCH_HEAP_BYTES = 32 << 20  # glibc maps larger blocks afresh
