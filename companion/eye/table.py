"""The released name of `companion.table_set_up`."""

from companion.table_set_up import *  # noqa: F403
