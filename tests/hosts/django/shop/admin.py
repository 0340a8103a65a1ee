from django.contrib import admin
from django.db import models

from .models import Customer, Invoice, Line


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "city", "credit_limit", "archived"]
    search_fields = ["name", "city"]
    actions = ["archive"]

    @admin.action(description="Archive selected customers")
    def archive(self, request, customers):
        self.message_user(request, f"Archived {customers.update(archived=True)} customers.")


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


@admin.register(Invoice)
class InvoiceAdmin(admin.ModelAdmin):
    list_display = ["number", "customer", "due", "weight"]
    autocomplete_fields = ["customer"]
    filter_horizontal = ["tags"]
    inlines = [LineInline]
    formfield_overrides = {models.DecimalField: {"localize": True}}
