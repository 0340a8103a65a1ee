from django.contrib import admin
from django.db import models

from .models import Customer, Invoice, Line


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "city", "credit_limit", "archived"]
    search_fields = ["name", "city"]
    list_display_links = ["name"]
    actions = ["archive"]

    # The cookie "release" stands for a later version of the app.
    def get_list_display(self, request):
        return self.list_display[::-1] if "release" in request.COOKIES else self.list_display

    def get_fields(self, request, obj=None):
        return self.get_list_display(request)

    def formfield_for_dbfield(self, field, request, **options):
        if field.name == "credit_limit" and request.COOKIES.get("release") == "renamed":
            options["label"] = "Credit limit in cents"
        return super().formfield_for_dbfield(field, request, **options)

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
