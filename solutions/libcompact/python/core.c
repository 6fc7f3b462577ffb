// libcompact._core, which turns Python's arguments into a Call. _core.pyi describes them.
#include <Python.h>

#include "call.h"

#include <cuda_runtime_api.h>

// Each in the order of its enum.
static const char *const OPERATIONS[] = {"select", "partition",   "nonzero",
                                         "unique", "run_lengths", NULL};
static const char *const TESTS[] = {"<", "<=", ">", ">=", "==", "!=", NULL};
static const char *const TYPES[] = {"int8",    "int16",    "int32",  "int64",   "uint8",
                                    "uint16",  "uint32",   "uint64", "float16", "float32",
                                    "float64", "bfloat16", NULL};

// Pinned memory that a kernel writes a count to, which is faster than a copy.
typedef struct Mailbox {
    uint64_t count;
    struct Mailbox *next;
} Mailbox;
static Mailbox *spare_mailboxes; // The GIL guards the list.

// Scratch starts with a word for a count that nobody wants. Then comes what a call uses that only
// counts, so that the call after it finds its own part still prepared.
enum { HEADER_BYTES = 2 * COMPACT_LINE_BYTES };

static int find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    PyErr_Format(PyExc_ValueError, "libcompact does not know '%s'", name);
    return 0;
}

// The first source is the key, whose shape says what a row of any other is.
static CompactColumn read_source(Call *call, PyObject *sources, Py_ssize_t index)
{
    CompactColumn column = {0};
    CompactShape *key = &call->shape;
    PyObject *array, *shape;
    if (!PyArg_ParseTuple(PyList_GetItem(sources, index), "OKO!n", &array, &column.in,
                          &PyTuple_Type, &shape, &column.item_bytes))
        return column;
    Py_ssize_t dimensions = PyTuple_Size(shape);
    key->dimensions = index == 0 ? dimensions : key->dimensions;
    bool fits = key->dimensions <= dimensions && key->dimensions <= COMPACT_MAX_DIMENSIONS;
    for (Py_ssize_t i = 0; fits && i < dimensions; i++) {
        uint64_t extent = PyLong_AsSize_t(PyTuple_GetItem(shape, i));
        if (index == 0)
            call->table.length *= key->extents[i] = extent;
        if (i < key->dimensions)
            fits = extent == key->extents[i];
        else
            column.item_bytes *= extent;
    }
    if (!fits)
        PyErr_Format(PyExc_ValueError, "a mask of shape %R does not fit %R",
                     PyTuple_GetItem(PyList_GetItem(sources, 0), 2), shape);
    return column;
}

// Gives the call its scratch and a place for its count, and makes it without the GIL.
static PyObject *finish(Call *call, uint64_t row_bytes, PyObject *take, PyObject *give_back)
{
    Mailbox *mailbox = call->waits ? spare_mailboxes : NULL;
    if (mailbox)
        spare_mailboxes = mailbox->next;
    else if (call->waits &&
             cudaHostAlloc((void **)&mailbox, sizeof *mailbox, cudaHostAllocPortable))
        return PyErr_Format(PyExc_RuntimeError, "%s", cudaGetErrorString(cudaGetLastError()));

    const char *failure = NULL;
    size_t bytes = call->work.scratch_bytes = compact_scratch_bytes(call->table.length, row_bytes);
    PyObject *scratch = PyObject_CallFunction(take, "nK", HEADER_BYTES + bytes, call->work.stream);
    PyObject *address = scratch ? PyNumber_Long(scratch) : NULL;
    if (address) {
        char *start = PyLong_AsVoidPtr(address);
        uint64_t **count = &call->request.out.count;
        *count = mailbox ? &mailbox->count : *count ? *count : (uint64_t *)start;
        call->work.scratch = start + (call->table.column_count > 0 ? HEADER_BYTES : sizeof **count);
        PyThreadState *thread = PyEval_SaveThread();
        failure = make_call(call);
        PyEval_RestoreThread(thread);
        if (give_back != Py_None)
            Py_DecRef(PyObject_CallFunctionObjArgs(give_back, scratch, NULL));
    }
    uint64_t kept = mailbox ? mailbox->count : 0;
    if (mailbox) {
        mailbox->next = spare_mailboxes;
        spare_mailboxes = mailbox;
    }
    Py_DecRef(address);
    Py_DecRef(scratch);
    if (failure)
        PyErr_SetString(PyExc_RuntimeError, failure);
    return PyErr_Occurred() ? NULL : Py_BuildValue("KK", kept, call->table.length - kept);
}

static PyObject *run(PyObject *module, PyObject *arguments)
{
    (void)module;
    Call call = {.request.is_pooled = true, .table.length = 1};
    CompactOutput *out = &call.request.out;
    const char *operation, *type, *test;
    PyObject *sources, *value, *take, *give_back, *outputs;
    int pads;
    if (!PyArg_ParseTuple(arguments, "(sO!ssOKOO)O!LLKpp", &operation, &PyList_Type, &sources,
                          &type, &test, &value, &call.work.stream, &take, &give_back, &PyList_Type,
                          &outputs, &out->capacity, &call.rest_capacity, &out->count, &call.waits,
                          &pads))
        return NULL;
    call.operation = find(OPERATIONS, operation);
    call.request.pads = pads;
    CompactColumn key = read_source(&call, sources, 0);
    call.request.in = (CompactInput){key.in, call.table.length, key.item_bytes};
    Py_ssize_t last_source = PyList_Size(sources) - 1;
    call.filter =
        (CompactFilter){last_source > 0 ? COMPACT_BY_FLAGS : COMPACT_BY_TEST,
                        {find(TYPES, type), 0, find(TESTS, test),
                         .value = PyFloat_Check(value) ? compact_real(PyFloat_AsDouble(value))
                                                       : compact_int(PyLong_AsLongLong(value))},
                        .flags = key.in};

    if (call.operation != SELECT && last_source > (call.operation == PARTITION))
        return PyErr_Format(PyExc_ValueError, "%s was given too many arrays", operation);
    Py_ssize_t output_count = PyList_Size(outputs);
    CompactColumn *columns = PyMem_Calloc(output_count, sizeof *columns);
    if (!columns)
        return PyErr_NoMemory();
    uint64_t row_bytes = key.item_bytes;
    CompactColumn column = key;
    for (Py_ssize_t i = 0; i < Py_MAX(last_source, output_count) && !PyErr_Occurred(); i++) {
        if (i < last_source) {
            column = read_source(&call, sources, i + 1);
            row_bytes += column.item_bytes;
        }
        bool is_empty =
            column.item_bytes == 0 || (call.operation == NONZERO && !call.shape.dimensions);
        if (i < output_count && !is_empty) {
            column.out = PyLong_AsVoidPtr(PyList_GetItem(outputs, i));
            columns[call.table.column_count++] = column;
        }
    }
    call.table.columns = columns;
    PyObject *result = PyErr_Occurred() ? NULL : finish(&call, row_bytes, take, give_back);
    PyMem_Free(columns);
    return result;
}

PyMODINIT_FUNC PyInit__core(void)
{
    static PyMethodDef functions[] = {{"run", run, METH_VARARGS, NULL}, {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_core", .m_methods = functions};
    return PyModule_Create(&module);
}
