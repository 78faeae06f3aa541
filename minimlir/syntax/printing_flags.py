"""The choices that the printer offers."""

from __future__ import annotations

from minimlir.ir.elements import HEX_ABOVE


class PrintingFlags:
    """Each is one of mlir-opt's `--mlir-print-...` flags. A limit of `None` is no limit."""

    def __init__(
        self,
        *,
        generic: bool = False,
        local_scope: bool = False,
        skip_regions: bool = False,
        locations: bool = False,
        pretty_locations: bool = False,
        names_from_locations: bool = False,
        unique_ids: bool = False,
        value_users: bool = False,
        hex_above: int | None = HEX_ABOVE,
        elide_above: int | None = None,
        elide_resources_above: int | None = None,
    ) -> None:
        self.generic = generic
        self.local_scope = local_scope
        self.skip_regions = skip_regions
        self.locations = locations
        self.pretty_locations = pretty_locations
        self.names_from_locations = names_from_locations
        self.unique_ids = unique_ids
        self.value_users = value_users
        self.hex_above = hex_above
        self.elide_above = elide_above
        self.elide_resources_above = elide_resources_above
