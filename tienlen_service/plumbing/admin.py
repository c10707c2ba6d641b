"""The base of the operator's admin pages, none of which edits a row."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False
    # Only makes Django show the search box: `matching` does the searching.
    search_fields = ["id"]

    def matching(self, text: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = search_term.strip()
        return queryset.filter(self.matching(text)) if text else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django filters by any field named in the URL, which would let an operator find a
        # hidden seed or hand by guessing it piece by piece.
        return lookup.removesuffix("__exact") in self.list_filter


class ReadOnlyRows(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    pass


def search_link(page: str, id: UUID) -> str:
    return format_html('<a href="{}?q={}">Show</a>', reverse(f"admin:{page}_changelist"), id)
