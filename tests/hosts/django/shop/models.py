from django.core.exceptions import ValidationError
from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=80)
    city = models.CharField(max_length=80)
    credit_limit = models.IntegerField()
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self):
        return f"{self.name}, {self.city}"

    def clean(self):
        if self.credit_limit and self.credit_limit > 50_000:
            raise ValidationError({"credit_limit": "A limit this high needs a director's signature."})


class Tag(models.Model):
    name = models.CharField(max_length=80)

    def __str__(self):
        return self.name


class Invoice(models.Model):
    number = models.CharField(max_length=20, unique=True)
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT)
    due = models.DateField()
    weight = models.DecimalField(max_digits=9, decimal_places=3)
    document = models.FileField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True)

    def __str__(self):
        return self.number


class Line(models.Model):
    invoice = models.ForeignKey(Invoice, on_delete=models.CASCADE)
    description = models.CharField(max_length=80)
    quantity = models.PositiveIntegerField()
